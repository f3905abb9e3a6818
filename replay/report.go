package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/viewer"
)

func reportCommand(j *job) *cobra.Command {
	var path string
	command := &cobra.Command{
		Use:   "report LOG",
		Short: "Write one HTML file with a map, graphs, lanes and explanations",
		Long: `Writes a page that needs nothing else, by default beside LOG. It replaces an earlier
report, and no other file.`,
		RunE: j.runs(func(operands []string) error {
			if path == "-" && j.json {
				return cli.Usagef("-o - and --json both need standard output")
			}
			return j.read(operands[0], func(s *session) error { return j.report(s, path) })
		}),
	}
	j.defineReading(command.Flags())
	command.Flags().StringVarP(&path, "output", "o", "", "write to `FILE`, or to standard output if it is -")
	return command
}

func (j *job) report(s *session, path string) error {
	if path == "-" {
		return s.conclude(s.writeReport(j.out))
	}
	path = cmp.Or(path, strings.TrimSuffix(s.Path, logfile.Ext)+".html")
	if err := checkReplaceable(path); err != nil {
		return err
	}
	var cutShort error
	size, err := replace(path, func(w io.Writer) error {
		// A page of what came before the damage is worth keeping.
		if cutShort = s.writeReport(w); s.seen && errors.As(cutShort, new(*logfile.DamageError)) {
			return nil
		}
		return cmp.Or(cutShort, s.outside())
	})
	if err != nil {
		return err
	}
	if j.json {
		return s.conclude(cmp.Or(j.printJSON(map[string]any{"log": &s.extent, "report": path, "bytes": size}), cutShort))
	}
	j.printf("Wrote %s: %s, %s", path, humanize.Bytes(uint64(size)), s.span())
	return s.conclude(cutShort)
}

func (s *session) writeReport(w io.Writer) error {
	options := viewer.ReportOptions{Playback: s.options(playback.Options{From: s.from}), Observe: s.observe}
	if s.job.to.Given() {
		options.To = max(s.to, 1)
	}
	err := viewer.Report(s.job.ctx, w, s.file, options)
	s.writeNotes()
	return s.failure(cmp.Or(s.job.stopped(), err))
}

// reportMark is near the start of every report.
const reportMark = `<script type="text/plain" class="segment" data-from=`

func checkReplaceable(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		start, err := io.ReadAll(io.LimitReader(f, 1<<20))
		if err != nil || len(start) == 0 || start[0] == '<' && bytes.Contains(start, []byte(reportMark)) {
			return err
		}
	}
	return fmt.Errorf("%s exists and is not a report; remove it, or name another file with -o", path)
}

// replace writes a file whole or not at all, and returns its size.
func replace(path string, write func(io.Writer) error) (int64, error) {
	cannot := func(err error) error {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	// Unlike os.CreateTemp, this leaves the permissions to the umask.
	f, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".report-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return 0, cannot(err)
	}
	defer os.Remove(f.Name())
	defer f.Close()
	w := bufio.NewWriter(f)
	err = write(w)
	if unwritten := w.Flush(); unwritten != nil {
		return 0, cannot(unwritten)
	} else if err != nil {
		return 0, err
	}
	size, err := f.Seek(0, io.SeekCurrent)
	if err = cmp.Or(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return 0, cannot(err)
	}
	return size, nil
}
