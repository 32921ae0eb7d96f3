package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/lan"
)

// gatherFor is how long the others have to answer, once one game has.
const gatherFor = 700 * time.Millisecond

// choose lists the games nearby, and asks which one to join.
func (f finder) choose(ctx context.Context) error {
	if f.attended() {
		fmt.Fprintln(f.stderr, f.lang.T("nearby.looking"))
	}
	list, err := f.gather(ctx)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return f.askWhere(ctx, err)
	case !f.attended():
		f.printNearby(cmp.Or(f.listing, f.stderr), list)
		return i18n.Errorf("nearby.say_which")
	}
	f.printNearby(f.stderr, list)
	for {
		fmt.Fprint(f.stderr, f.lang.T("nearby.ask_choice"))
		answer, err := f.readLine(ctx)
		if err != nil || answer == "" {
			return cmp.Or(err, errReported)
		}
		number, err := strconv.ParseUint(answer, 10, 16)
		if err != nil {
			return f.join(ctx, answer)
		} else if number >= 1 && int(number) <= len(list) {
			return f.joinChosen(ctx, list[number-1])
		}
	}
}

func (f finder) gather(ctx context.Context) ([]lan.Found, error) {
	wanted := func(found lan.Found) bool {
		return f.game == "" || found.Kind == lan.Hub || string(found.Kind) == f.game
	}
	search := lan.NewSearch(wanted)
	defer search.Close()
	for range search.Until(ctx, time.Now().Add(lan.SearchTime)) {
		select {
		case <-ctx.Done():
		case <-time.After(gatherFor):
		}
		break
	}
	view, _ := search.View()
	list := slices.DeleteFunc(view.List(), func(found lan.Found) bool { return !wanted(found) })
	switch {
	case len(list) > 0:
		return list, nil
	case view.Blocked || slices.ContainsFunc(view.Unreached, wanted):
		return nil, whyNotFound(view, wanted, nil)
	}
	return nil, i18n.Errorf("nearby.none")
}

func (f finder) printNearby(out io.Writer, list []lan.Found) {
	var rows [][]string
	for i, found := range list {
		rows = append(rows, []string{"  " + strconv.Itoa(i+1), found.Name, found.Kind.Title().In(f.lang), found.State().In(f.lang), found.Addr.String()})
	}
	fmt.Fprint(out, inColumns(rows))
}

// joinChosen is the only way by which a hub that was merely heard of gets a code.
func (f finder) joinChosen(ctx context.Context, chosen lan.Found) error {
	if chosen.Kind == lan.Hub {
		f.o.hub = hubFlag{text: chosen.URL()}
		fmt.Fprintln(f.stderr, f.lang.T("nearby.hub_chosen", "hub", chosen.URL()))
		return f.onHub(ctx)
	}
	f.o.address, f.o.watch = chosen.Target().String(), f.o.watch || !chosen.Free
	return f.atAddress(ctx, string(chosen.Kind))
}
