package cli

import (
	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/xiangqi/computer"
	"github.com/duel/duel/internal/xiangqi/engine"
	xiangqimatch "github.com/duel/duel/internal/xiangqi/match"
	"github.com/duel/duel/xiangqi"
)

const (
	xiangqiJoinExample = `  duel xiangqi join 42-K7Q-M2X-PD4
  duel xiangqi join 192.168.1.20 --code K7Q-M2X-PD4
  duel xiangqi join 'http://192.168.1.20:10000/#K7Q-M2X-PD4'
  duel xiangqi join --hub https://hub.example.org --code HUB-K7Q-M2X-PD4`
	xiangqiWatchExample = `  duel xiangqi watch 192.168.1.20 --code 3HB-9TE-WZ1
  duel xiangqi watch --hub https://hub.example.org --code HUB-3HB-9TE-WZ1`
	xiangqiPairExample = `  duel xiangqi pair --hub https://hub.example.org
  duel xiangqi pair --hub 192.168.1.20:10100 --time 3+2`
)

func newXiangqiGroup(a *app.App) *cobra.Command {
	const example = `  duel xiangqi host
  duel xiangqi join 192.168.1.20 --code K7Q-M2X-PD4`
	group := command.Group("xiangqi", "Play and study Xiangqi (Chinese chess)", example)
	group.AddCommand(
		newXiangqiHostCommand(a),
		newGameJoinCommand(a, app.Xiangqi, xiangqiJoinExample),
		newWatchCommand(a, app.Xiangqi, xiangqiWatchExample),
		newPairCommand(a, app.Xiangqi, xiangqiPairExample),
		newXiangqiPlayCommand(a),
		newReviewCommand(a),
		newLibraryCommand(a),
		newAnalyzeCommand(a),
		newConvertCommand(a),
		newUseEngineCommand(a),
		newEngineCommand(a),
		newJudgeCommand(a),
		newPerftCommand(a),
	)
	return group
}

func newXiangqiHostCommand(a *app.App) *cobra.Command {
	var o app.XiangqiHostOptions
	cmd := &cobra.Command{
		Use:   "host",
		Short: "Host a game, and invite a friend",
		Long:  hostHelp,
		Example: `  duel xiangqi host              # for a friend on this network
  duel xiangqi host --internet   # for a friend anywhere
  duel xiangqi host --time 10+5 --first random
  duel xiangqi host --handicap horse --first host
  duel xiangqi host --hub https://hub.example.org`,
		Args: command.Needs(),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.HostXiangqi(cmd.Context(), o) },
	}
	choiceFlag(cmd, &o.First, "first",
		"who plays Red, and so moves first (default: ask on a board, host with --ui text or json)",
		app.ChooseAsk, xiangqimatch.Host.String(), xiangqimatch.Guest.String(), app.ChooseRandom)
	addTermsFlags(cmd, &o.Terms)
	addHostFlags(cmd, a, &o.Host)
	addBoardFlags(cmd, &o.Board)
	return cmd
}

func newXiangqiPlayCommand(a *app.App) *cobra.Command {
	o := app.XiangqiPlayOptions{Side: xiangqi.Red.String()}
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play the computer, or a friend at one screen",
		Example: `  duel xiangqi play
  duel xiangqi play --level 6 --side black --time 10+5
  duel xiangqi play --engine ./pikafish
  duel xiangqi play --hotseat --ui terminal`,
		Args: command.Needs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			given := cmd.Flags().Changed
			switch {
			case given("level") && given("engine"), o.HotSeat && (given("level") || given("engine")):
				return command.Usagef("--level, --engine and --hotseat each choose the opponent: give one of them")
			case o.Level < 1 || o.Level > engine.MaxLevel:
				return command.Usagef("there is no level %d: choose one from 1 to %d", o.Level, engine.MaxLevel)
			case given("engine") && o.Engine == "":
				return command.Usagef("--engine is empty: give the path of a UCI or UCCI engine")
			}
			return a.PlayXiangqi(cmd.Context(), o)
		},
	}
	cmd.Flags().IntVar(&o.Level, "level", computer.DefaultLevel, "the computer's `LEVEL`, from 1, a beginner, to 10")
	cmd.Flags().StringVar(&o.Engine, "engine", "", "play the UCI or UCCI engine at this `PATH`")
	cmd.Flags().BoolVar(&o.HotSeat, "hotseat", false, "two players take turns at this screen")
	choiceFlag(cmd, &o.Side, "side",
		"your side, which is drawn at the bottom", xiangqi.Red.String(), xiangqi.Black.String(), app.ChooseRandom)
	addTermsFlags(cmd, &o.Terms)
	addBoardFlags(cmd, &o.Board)
	return cmd
}

func newReviewCommand(a *app.App) *cobra.Command {
	var o app.ReviewOptions
	cmd := &cobra.Command{
		Use:   "review [FILE...|FOLDER]",
		Short: "Study a game record, or one of your own games",
		Long: `Study a game record, or one of your own games.

Several files, a folder or a zip archive are added to your library, which then
opens.`,
		Example: `  duel xiangqi review
  duel xiangqi review masters.cbl
  duel xiangqi review collection
  duel xiangqi review game.xqf --ui terminal --analyze`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return a.ReviewFiles(cmd.Context(), args, o) },
	}
	cmd.Flags().BoolVar(&o.Analyse, "analyze", false, "analyse the first game at once")
	cmd.Flags().StringVar(&o.Listen, "listen", "",
		"the `ADDR` at which \"Play from here\" waits for a friend (default: as for host)")
	encodingFlag(cmd, &o.Encoding)
	addAnalystFlags(cmd, &o.Analyst, "analyse with, and play against,")

	addBoardUIFlags(cmd, &o.Board)
	return cmd
}
