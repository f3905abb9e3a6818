// Package command holds the replay commands: their flags and what they print.
package command

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// command is a cli.Command that works in a job.
type command struct {
	cli.Command
	define func(*flag.FlagSet, *job) func(context.Context, cli.Operands) error
}

// Program returns the commands, for a game with the given Go code.
func Program(name string, extensions gas.Extensions) *cli.Program {
	p := &cli.Program{Name: name, About: name + " runs a room's ability log again, and says what happened and why."}
	for _, c := range []command{verifyCommand, timelineCommand, explainCommand, statsCommand, whatifCommand, reportCommand} {
		c.Define = func(flags *flag.FlagSet) cli.Action {
			j := &job{program: name, extensions: extensions}
			flags.BoolVar(&j.json, "json", false, "print JSON")
			work := c.define(flags, j)
			return func(ctx context.Context, operands cli.Operands, stdout, stderr io.Writer) error {
				// Otherwise a closed pipe would kill the process, with a status that fails a script.
				pipes := make(chan os.Signal, 1)
				signal.Notify(pipes, syscall.SIGPIPE)
				defer signal.Stop(pipes)
				j.stderr, j.status = stderr, cli.NewStatusLine(stderr)
				j.sink = &sink{w: stdout, status: j.status}
				j.out = bufio.NewWriterSize(j.sink, 32<<10)
				return j.finish(work(ctx, operands))
			}
		}
		p.Commands = append(p.Commands, c.Command)
	}
	return p
}

// job is one run of a command.
type job struct {
	program    string
	extensions gas.Extensions
	json       bool
	// withoutExtensions, from and to are the flags that several commands have.
	withoutExtensions, offersWithout bool
	from, to                         text.Moment

	out    *bufio.Writer // its errors surface in sink
	sink   *sink
	stderr io.Writer
	status *cli.StatusLine
}

// sink is standard output. It takes the progress line out of the way, and remembers a failure.
type sink struct {
	w      io.Writer
	status *cli.StatusLine
	err    error
}

func (s *sink) Write(p []byte) (n int, err error) {
	s.status.Clear()
	n, s.err = s.w.Write(p)
	return n, s.err
}

func (j *job) defineRange(flags *flag.FlagSet) {
	flags.Var(&j.from, "from", "start at `WHEN`: a time such as 1m30s, or a tick")
	flags.Var(&j.to, "to", "stop after `WHEN`")
}

func (j *job) defineWithoutExtensions(flags *flag.FlagSet) {
	j.offersWithout = true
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

func (j *job) flush() {
	_ = j.out.Flush() // sink has the error
	j.status.Clear()
}

// note tells the user something that is no part of the result.
func (j *job) note(sentence string) {
	if j.flush(); j.sink.err == nil {
		fmt.Fprintln(j.stderr, "Note:", text.Safe(sentence))
	}
}

// safeError is an error whose text may come from a log.
type safeError struct{ error }

func (e safeError) Error() string { return text.Safe(e.error.Error()) }
func (e safeError) Unwrap() error { return e.error }

func (j *job) finish(err error) error {
	switch j.flush(); {
	case closedPipe(j.sink.err):
		return nil // the reader, such as head, has all that it wants
	case j.sink.err != nil:
		return fmt.Errorf("cannot write the result: %w", j.sink.err)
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

// commaList is a flag that may be repeated, or hold several values with commas between.
type commaList []string

func (l *commaList) String() string { return strings.Join(*l, ",") }

func (l *commaList) Set(values string) error {
	for value := range strings.SplitSeq(values, ",") {
		*l = append(*l, strings.TrimSpace(value))
	}
	return nil
}
