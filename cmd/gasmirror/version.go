package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/version"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

var versionCommand = cli.Command{
	Name:    "version",
	Summary: "print the version, and what it speaks and reads",
	Details: `Prints the version and commit of this build, the versions of its protocol and
formats, and the Mirror releases that it speaks.`,
	Define: func(flags *flag.FlagSet) cli.Action {
		asJSON := flags.Bool("json", false, "print one JSON object")
		return func(_ context.Context, _ cli.Operands, stdout, _ io.Writer) error {
			b := thisBuild()
			if *asJSON {
				return cli.PrintJSON(stdout, b)
			}
			_, err := fmt.Fprintf(stdout, `gasmirror %s
Commit       %s
Go           %s %s
Protocol     %d
Game format  %d
Log format   %d
Mirror       %s
`, b.Version, cmp.Or(b.Commit, "unknown"), b.Go, b.Platform, b.Protocol, b.GameFormat, b.LogFormat, strings.Join(b.Mirror, ", "))
			return err
		}
	},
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

func thisBuild() build {
	b := build{
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Protocol: wire.Protocol, GameFormat: version.GameFormat, LogFormat: logfile.Version,
	}
	b.Version, b.Commit = version.Build()
	for v := mirrorproto.Version(0); ; v++ {
		if _, err := mirrorproto.ParseVersion(v.String()); err != nil {
			return b
		}
		b.Mirror = append(b.Mirror, v.String())
	}
}
