package cli

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/profile"
	"github.com/duel/duel/internal/xiangqi/boardtui"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/seat"
	"github.com/duel/duel/internal/xiangqi/table"
)

// Levels that differ make for games that are won, and these think for less than the pause.
const (
	xiangqiDemoHostLevel  = 8
	xiangqiDemoGuestLevel = 6
	xiangqiDemoPause      = time.Second
	xiangqiDemoRest       = 8 * time.Second
)

// demoXiangqi runs a host, a guest and a spectator in this process, and shows the spectator's board.
func (a *app) demoXiangqi(ctx context.Context) (err error) {
	if !a.hasTerminal() {
		return i18n.Errorf("well.demo_needs_terminal")
	}
	// These are not the user's games, to be listed or resumed.
	scratch, err := os.MkdirTemp("", "duel-demo-")
	if err != nil {
		return profile.Unwritable(os.TempDir(), err)
	}
	defer os.RemoveAll(scratch)
	options := seat.Options{Folder: journal.In(profile.At(scratch))}
	name := func(level int) string { return a.lang.T("computer.demo_name", "level", level) }
	play := func(s *seat.Seat, level int) {
		// Only an outside engine can fail.
		_ = seat.Program{Level: level, Pause: xiangqiDemoPause, RematchAfter: xiangqiDemoRest}.Play(s)
	}

	terms := table.Terms{Red: table.Host, TimeControl: table.TimeControl{BaseMS: 600_000, IncrementMS: 1000}}
	door := link.DoorConfig{Protocol: seat.Protocol, Name: name(xiangqiDemoHostLevel), Code: link.NewCode(), WatchCode: link.NewCode()}
	host, err := seat.NewHost(options, terms, "127.0.0.1:0", door, nil)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, host.Close()) }()
	guest, err := joinDemo(ctx, options, host, link.Ticket{Name: name(xiangqiDemoGuestLevel), Code: door.Code})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, guest.Close()) }()
	spectator, err := joinDemo(ctx, options, host, link.Ticket{Name: a.name, Code: door.WatchCode, Watch: true})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, spectator.Close()) }()
	go play(host, xiangqiDemoHostLevel)
	go play(guest, xiangqiDemoGuestLevel)
	return boardtui.Run(ctx, spectator, a.lang, a.profile)
}

func joinDemo(ctx context.Context, options seat.Options, host *seat.Seat, ticket link.Ticket) (*seat.Seat, error) {
	invite, _ := host.Invite()
	target, _, err := link.ParseTarget(invite.Places()[0])
	if err != nil {
		return nil, err
	}
	ticket.Protocol, ticket.Token = seat.Protocol, link.NewToken()
	stream, err := link.DialTCP(ctx, target, ticket)
	if err != nil {
		return nil, err
	}
	return seat.Join(options, stream, target, ticket)
}
