package host

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// options are the flags of serve that are for the process itself.
type options struct {
	consoleFormat, consoleLevel string
	parent                      int
	drainTimeout                time.Duration
	noLogin, agones             bool
	agonesHold                  time.Duration
}

// define also adds the flags that go straight into config.
func (o *options) define(flags *pflag.FlagSet, config *server.Config) {
	flags.String(cli.ConfigFlag, "", "read further flags from the YAML `FILE`")
	cli.Choice(flags, &o.consoleFormat, "console-format", "text", "the `FORMAT` of messages", "text", "json")
	cli.Choice(flags, &o.consoleLevel, "console-level", "info", "the least `LEVEL`", "debug", "info", "warn", "error")
	flags.IntVar(&o.parent, "exit-with-pid", 0, "stop once the process `PID` has ended")
	// The default fits in the 30 s that Kubernetes gives a pod.
	cli.Var(flags, &o.drainTimeout, "drain-timeout", "25s", "the `TIME` that rooms get after SIGTERM", parseTime)
	flags.BoolVar(&o.noLogin, "no-login", false, "let anybody play, also from other machines")
	flags.BoolVar(&o.agones, "agones", false, "report to the Agones sidecar in this pod")
	cli.Var(flags, &o.agonesHold, "agones-hold", "2m", "keep an allocated room's place for `TIME`", parsePositiveTime)

	cli.Var(flags, &config.Mirror, "mirror", "", "the Mirror `VERSION` of plain clients (default exported)", mirrorproto.ParseVersion)
	cli.Offer(flags, "mirror", mirrorReleases()...)
	cli.Var(flags, &config.Grace, "grace", "30s", "the `TIME` that a dropped player has to return", parseTime)
	cli.Var(flags, &config.LoginTimeout, "login-timeout", "1m", "the `TIME` to log in and load the scene", parsePositiveTime)
	flags.StringVar(&config.Log.Dir, "log-dir", "", "write each room's ability log in the folder `DIR`")
	cli.Var(flags, &config.Log.MaxBytes, "log-max-size", "", "keep ability logs under `SIZE` in all (default 1GiB)", parseSize)
	cli.Var(flags, &config.Log.MaxAge, "log-max-age", "", "delete ability logs older than `AGE` (default 7d)", parseAge)

	limits := &config.Limits
	limit := func(target *int, name, what string) {
		cli.Var(flags, target, name, "", "at most `N` "+what, parseLimit)
	}
	limit(&limits.Connections, "max-connections", "clients at once (default 10000)")
	limit(&limits.ConnectionsPerAddress, "max-per-address", "clients from one address (default 64)")
	limit(&limits.GuessesPerMinute, "max-guess-rate", "failed logins a minute per address (default 12)")
	limit(&limits.Rooms, "max-rooms", "rooms at once (default 1000)")
	limit(&limits.MessageBytes, "max-message-size", "bytes in a client's message (default 16384)")
	limit(&limits.MessagesPerSecond, "max-message-rate", "messages a second per client (default 1000)")
	limit(&limits.BytesPerSecond, "max-byte-rate", "bytes a second per client (default 65536)")
	limit(&limits.CastsPerSecond, "max-cast-rate", "casts a second per client (default 60)")
	limit(&limits.LevelBytesPerSecond, "max-level-rate", "bytes of levels sent a second (default 8388608)")
}

func parseTime(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, errors.New("it must be 0 or a time with a unit, such as 30s or 10m")
	}
	return duration, nil
}

func parsePositiveTime(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		return 0, errors.New("it must be a time above zero, such as 90s or 10m")
	}
	return duration, nil
}

// parseAge adds days to Go's durations.
func parseAge(text string) (time.Duration, error) {
	scale := time.Duration(1)
	if days, ok := strings.CutSuffix(text, "d"); ok && !strings.ContainsFunc(days, unicode.IsLetter) {
		text, scale = days+"h", 24
	}
	age, err := parsePositiveTime(text)
	if overflows := age*scale/scale != age; err != nil || overflows {
		return 0, errors.New("write a time above zero, such as 90m, 12h or 30d")
	}
	return age * scale, nil
}

func parseLimit(text string) (int, error) {
	const most = 1_000_000_000
	limit, err := strconv.Atoi(text)
	if err != nil || limit < 1 || limit > most {
		return 0, fmt.Errorf("write a whole number from 1 to %d", most)
	}
	return limit, nil
}

// minLogSize is far below any useful limit: a smaller one is a slip of the unit.
const minLogSize = 100 * humanize.KByte

func parseSize(text string) (int64, error) {
	size, err := humanize.ParseBytes(text)
	switch {
	case err != nil || strings.Contains(text, ","): // humanize reads 1,5GB as 15GB
		return 0, errors.New("write a number and a unit, such as 500MB or 1.5GiB")
	case size < minLogSize || size > humanize.EByte:
		return 0, errors.New("it must be from 100kB to 1000000TB")
	}
	return int64(size), nil
}
