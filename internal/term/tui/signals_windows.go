package tui

// There is no job control here, so Ctrl-Z only redraws.

func watchSignals() {}

func (s *Screen) suspend() error {
	s.Sync()
	return nil
}
