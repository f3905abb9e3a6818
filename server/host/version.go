package host

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/version"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

func (p *Program) versionCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "version",
		Short: "Print the version, and what it speaks and reads",
		Args:  cli.Operands,
		RunE: func(command *cobra.Command, _ []string) error {
			b := build{
				Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Mirror: mirrorReleases(),
				Protocol: wire.Protocol, GameFormat: version.GameFormat, LogFormat: logfile.Version,
			}
			b.Version, b.Commit = version.Build()
			if asJSON {
				return cli.PrintJSON(command.OutOrStdout(), b)
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), `%s %s
Commit       %s
Go           %s %s
Protocol     %d
Game format  %d
Log format   %d
Mirror       %s and later
`, p.Name, b.Version, cmp.Or(b.Commit, "unknown"), b.Go, b.Platform, b.Protocol, b.GameFormat, b.LogFormat, b.Mirror[len(b.Mirror)-1])
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}

type build struct {
	Version    string   `json:"version"`
	Commit     string   `json:"commit"`
	Go         string   `json:"go"`
	Platform   string   `json:"platform"`
	Protocol   int      `json:"protocol"`
	GameFormat int      `json:"gameFormat"`
	LogFormat  int      `json:"logFormat"`
	Mirror     []string `json:"mirror"`
}

// mirrorReleases lists the first release with each set of traits, newest first.
func mirrorReleases() (names []string) {
	for _, v := range mirrorproto.Versions() {
		names = append(names, v.String())
	}
	return names
}
