package words

import (
	"fmt"
	"time"
)

// Clock writes a player's time left in whole seconds, as M:SS or H:MM:SS.
func Clock(left time.Duration) string {
	seconds := int64(max(0, left) / time.Second)
	if left >= time.Hour {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
