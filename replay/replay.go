// Package replay gives a game's own program the commands of "gasmirror replay":
// verify, timeline, explain, stats, whatif and report. docs/replay.md describes them.
// A program built on package host has them already.
package replay

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// Options adapts the commands to a game.
type Options struct {
	// Name is how the user reaches the commands, for help and errors. The default is "gasmirror replay".
	Name string
	// Extensions is the Go code that the server had when it wrote the logs.
	Extensions gas.Extensions
	// Game, if set, holds the files that whatif uses when it is given no GAME_DIR. It also supplies a level that a log's folder lacks.
	Game fs.FS
}

// Run runs one command, such as {"verify", "logs"}, until it is done or ctx ends.
// It returns the exit status: 0 fine, 1 a check or run failed, 2 wrong usage.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, options Options) int {
	root := Command(options)
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: cmp.Or(options.Name, "gasmirror replay")}
	root.CompletionOptions.DisableDefaultCmd = true
	return cli.Run(ctx, root, args, stdout, stderr)
}

// Command returns "replay" and its commands, for a program's tree of commands, which gives it its name.
func Command(options Options) *cobra.Command {
	group := &cobra.Command{Use: "replay", Short: "Verify, explain and sum up a room's ability log"}
	for _, define := range []func(*job) *cobra.Command{verifyCommand, timelineCommand, explainCommand, statsCommand, whatifCommand, reportCommand} {
		j := &job{options: options}
		command := define(j)
		command.Args = cli.Operands
		command.Flags().BoolVar(&j.json, "json", false, "print JSON")
		command.Flags().StringVar(&j.levels.gameDir, "game", "", "take a level that the log's folder lacks from the game in `GAME_DIR`")
		group.AddCommand(command)
	}
	return group
}

// runs makes a command's work its RunE.
func (j *job) runs(work func(operands []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, operands []string) error {
		// Otherwise a closed pipe would kill the process, with a status that fails a script.
		pipes := make(chan os.Signal, 1)
		signal.Notify(pipes, syscall.SIGPIPE)
		defer signal.Stop(pipes)
		j.ctx, j.program, j.stderr = command.Context(), command.Parent().CommandPath(), command.ErrOrStderr()
		j.progress = &cli.Progress{Out: j.stderr}
		j.out = bufio.NewWriterSize(sink{command.OutOrStdout(), j.progress}, 32<<10)
		j.levels.start(j.options)
		return j.finish(work(operands))
	}
}

// job is one run of a command.
type job struct {
	ctx     context.Context
	program string
	options Options
	json    bool
	levels  levelSource
	// The flags that several commands have.
	by                               string
	withoutExtensions, offersWithout bool
	from, to                         text.Moment

	out      *bufio.Writer // it keeps its first error, for flush
	stderr   io.Writer
	progress *cli.Progress
}

// sink is standard output. It takes the progress line out of the way.
type sink struct {
	w        io.Writer
	progress *cli.Progress
}

func (s sink) Write(p []byte) (int, error) {
	s.progress.Clear()
	return s.w.Write(p)
}

// defineReading adds the flags that say which part of a log is read, and how.
func (j *job) defineReading(flags *pflag.FlagSet) {
	j.offersWithout = true
	flags.Func("from", "start at `WHEN`: a time such as 1m30s, or a tick", j.from.Set)
	flags.Func("to", "stop after `WHEN`", j.to.Set)
	flags.BoolVar(&j.withoutExtensions, "without-extensions", false, "show the record though the game's Go code is lacking")
}

// printf writes one line, of which no part need be trusted.
func (j *job) printf(format string, args ...any) {
	fmt.Fprintln(j.out, text.Safe(fmt.Sprintf(format, args...)))
}

func (j *job) printJSON(value any) error {
	var line strings.Builder
	if err := cli.PrintJSON(&line, value); err != nil {
		return err
	}
	_, err := fmt.Fprintln(j.out, text.SafeJSON(strings.TrimSuffix(line.String(), "\n")))
	return err
}

func (j *job) flush() error {
	j.progress.Clear()
	return j.out.Flush()
}

var errInterrupted = errors.New("interrupted")

// stopped returns why the command should not go on.
func (j *job) stopped() error {
	if j.ctx.Err() != nil {
		return errInterrupted
	}
	_, unwritten := j.out.Write(nil)
	return unwritten
}

// note tells the user something that is no part of the result.
func (j *job) note(sentence string) {
	if j.flush() == nil {
		fmt.Fprintln(j.stderr, "Note:", text.Safe(sentence))
	}
}

// safeError is an error whose text may come from a log.
type safeError struct{ error }

func (e safeError) Error() string { return text.Safe(e.error.Error()) }
func (e safeError) Unwrap() error { return e.error }

func (j *job) finish(err error) error {
	switch unwritten := j.flush(); {
	case closedPipe(unwritten):
		return nil // the reader, such as head, has all that it wants
	case unwritten != nil:
		return fmt.Errorf("cannot write the result: %w", unwritten)
	case err != nil:
		return safeError{err}
	}
	return nil
}

func closedPipe(err error) bool {
	const brokenPipe, noData syscall.Errno = 109, 232 // Windows's
	return errors.Is(err, syscall.EPIPE) || errors.Is(err, io.ErrClosedPipe) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}
