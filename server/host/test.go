package host

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/gametest"
)

func (p *Program) testCommand() *cobra.Command {
	var suite gametest.Suite
	var seed uint64
	command := &cobra.Command{
		Use:   "test " + cli.GameOperand(p.ownGame()),
		Short: "Run a game's tests",
		Long: `Plays each script in GAME_DIR/tests on a real server with real clients, in virtual time.
A failure gives the line, what was expected, what came, and why. A script reads:

  join mage Wizard at 0,0
  spawn foe Cleric at 0,5
  cast mage Fireball foe
  wait until foe Health < 260 within 2s
  expect mage cooldown Fireball > 2s

docs/game-tests.md has the language.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, operands []string) error {
			suite.Seed = &seed
			return p.test(command.Context(), cli.Operand(operands, 0), suite, command.OutOrStdout())
		},
	}
	flags := command.Flags()
	cli.Var(flags, &suite.Latencies, "latency", "", "run each test at these round `TIMES`, such as 150ms or 0,150ms (default none)", gametest.ParseRoundTrips)
	flags.Uint64Var(&seed, "seed", 1, "the `NUMBER` that decides every roll")
	cli.List(flags, &suite.Only, "run", "run only the tests with this `TEXT` in their names")
	flags.StringVar(&suite.LogDir, "log-dir", "", "keep each run's ability log in `DIR`, for replay and the inspector")
	flags.BoolVar(&suite.Verbose, "verbose", false, "print all that each client hears")
	return command
}

// Test does what the command test does with the given arguments, for a game's Go tests. Its error holds the report.
//
//	func TestGame(t *testing.T) {
//		if err := program.Test(t.Context(), ".", "--latency", "0,150ms"); err != nil {
//			t.Fatal(err)
//		}
//	}
func (p Program) Test(ctx context.Context, args ...string) error {
	var report strings.Builder
	if p.Run(ctx, append([]string{"test"}, args...), &report, &report) != cli.ExitOK {
		return errors.New("\n" + report.String())
	}
	return nil
}

func (p *Program) test(ctx context.Context, dir string, suite gametest.Suite, report io.Writer) (err error) {
	if suite.Config, err = p.configured(dir); err != nil {
		return errors.New("the program's Configure: " + err.Error())
	}
	checked := p.check(dir, suite.Config, false)
	if !checked.OK {
		checked.print(report)
		return cli.ErrReported
	}
	suite.Game, suite.Files = checked.game, p.Game
	if dir != "" {
		suite.Files = os.DirFS(dir)
	}
	// A program that has no tests built in runs those of the working directory.
	suite.TestsDir = filepath.Join(dir, gametest.Folder)
	home := suite.Files
	if _, err := fs.Stat(home, gametest.Folder); err != nil {
		home = os.DirFS(cmp.Or(dir, "."))
	}
	if suite.Tests, err = fs.Sub(home, gametest.Folder); err != nil {
		return err
	}
	if err = suite.Run(ctx, report); errors.Is(err, gametest.ErrFailed) {
		return cli.ErrReported
	}
	return err
}
