package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/lan"
	"github.com/duel/duel/internal/link"
	"github.com/duel/duel/internal/lobby"
)

// codePrompts is how many times a guest at a terminal is asked for the code.
const codePrompts = 3

const noAnnounceUsage = "do not make the game known on this network, so that a guest needs its address"

// hostOptions are those of every host command.
type hostOptions struct {
	listen, code string
	open         bool
	internet     bool
	noAnnounce   bool
	allow        []string
	hub          hubFlag
}

func (o *hostOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.listen, "listen", "", "the local `ADDR`: an address, a port or both (default: every address, and the first free port from 10000)")
	flags.StringVar(&o.code, "code", "", "your own invite `CODE`, of eight or more letters and digits (default: a random one)")
	flags.BoolVar(&o.open, "open", false, "admit the first comer without a code; on a hub, list the game in the lobby as a challenge")
	flags.StringSliceVar(&o.allow, "allow", nil, "admit this `ADDR` only")
	flags.BoolVar(&o.noAnnounce, "no-announce", false, noAnnounceUsage)
	o.hub.addFlag(cmd, "open a room on this hub instead of listening here; \"none\" for no hub")
	flags.BoolVar(&o.internet, "internet", false, internetUsage)
	cmd.MarkFlagsMutuallyExclusive("code", "open")
}

// doorConfig says whom a new game admits.
func (a *app) doorConfig(ctx context.Context, o hostOptions, protocol link.Protocol) (link.DoorConfig, error) {
	config := link.DoorConfig{Protocol: protocol, Name: a.name, Announce: lan.Enabled() && !o.noAnnounce}
	var err error
	switch {
	case o.code != "":
		if config.Code, err = link.ParseCode(o.code); err != nil {
			return config, command.AsUsage(err)
		}
	case !o.open:
		config.Code = link.NewCode()
	}
	for _, host := range o.allow {
		var addrs []netip.Addr
		if addrs, err = link.LookUp(ctx, host); err != nil {
			return config, err
		}
		for _, addr := range addrs {
			config.Allow = append(config.Allow, addr.WithZone(""))
		}
	}
	return config, nil
}

// joinOptions are those of every join and watch command.
type joinOptions struct {
	address, code, bind string
	watch               bool
	hub                 hubFlag
	// room is the ID of a game in the hub's lobby.
	room string
	// quiet is for a caller with a screen of its own: nothing is printed or asked.
	quiet bool
	// connected, if set, is called once a host has let the guest in.
	connected func()
}

func (o *joinOptions) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.code, "code", "", "the host's `CODE` (default: the link's, then DUEL_CODE, then you are asked)")
	cmd.Flags().StringVar(&o.bind, "bind", "", "the local `ADDR` to connect from")
	o.hub.addFlag(cmd, "the hub that the game is on, in place of HOST")
	cmd.Flags().StringVar(&o.room, "room", "", "the `ID` of a game in \"duel lobby\", in place of a code")
	cmd.MarkFlagsMutuallyExclusive("code", "room")
}

// joined is a guest's connection, with what it takes to make it again.
type joined[T any] struct {
	conn   T
	target link.Target
	ticket link.Ticket
}

// joinHost connects with [link.DialTCP] or [link.DialUDP]. On a terminal it asks for the code if the host wants one.
func joinHost[T any](ctx context.Context, a *app, o joinOptions, protocol link.Protocol,
	dial func(context.Context, link.Target, link.Ticket) (T, error),
) (joined[T], error) {
	var j joined[T]
	target, linkCode, err := link.ParseTarget(o.address)
	if err != nil {
		return j, err
	}
	target.Bind = o.bind
	j.target, j.ticket = target, link.Ticket{Protocol: protocol, Name: a.name, Watch: o.watch}
	if !o.watch {
		j.ticket.Token = link.NewToken()
	}
	try := func(code string) error {
		var err error
		if code != "" {
			if j.ticket.Code, err = link.ParseCode(code); err != nil {
				return err
			}
		}
		j.conn, err = dial(ctx, j.target, j.ticket)
		return err
	}

	attended := !o.quiet && isTerminal(a.stdin) && isTerminal(a.stderr)
	if attended {
		fmt.Fprintln(a.stderr, a.lang.T("invite.connecting", "host", target))
	}
	err = try(cmp.Or(o.code, string(linkCode), os.Getenv("DUEL_CODE")))
	if attended && errors.Is(err, link.ErrNeedCode) {
		err = a.askForCode(ctx, err, try)
	}
	if err == nil && o.connected != nil {
		o.connected()
	}
	return j, err
}

// askForCode gives up at an empty answer, with the host's last refusal.
func (a *app) askForCode(ctx context.Context, refusal error, try func(code string) error) error {
	for asked := 1; ; asked++ {
		fmt.Fprint(a.stderr, a.lang.T("invite.prompt"))
		code, err := a.readLine(ctx)
		if err != nil || code == "" {
			return cmp.Or(err, refusal)
		}
		// The host's whole command or link will do.
		_, ofHub, _, _ := lobby.ParseInvite(code)
		_, ofHost, _ := link.ParseTarget(code)
		code = cmp.Or(string(ofHub), string(ofHost), code)
		refusal = try(code)
		mistyped := errors.Is(refusal, link.ErrWrongCode) || errors.Is(refusal, link.ErrBadCode)
		if !mistyped || asked == codePrompts {
			return refusal
		}
		fmt.Fprintln(a.stderr, a.lang.Error(refusal))
	}
}

// readLine returns "" at the end of input. A terminal delivers one line a read, so nothing later is swallowed.
func (a *app) readLine(ctx context.Context) (string, error) {
	read := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n')
		read <- strings.TrimSpace(line)
	}()
	select {
	case line := <-read:
		return line, nil
	case <-ctx.Done():
		fmt.Fprintln(a.stderr)
		return "", ctx.Err()
	}
}
