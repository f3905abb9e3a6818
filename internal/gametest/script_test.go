package gametest

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"join a\n":                    "x.txt: the script has no expect",
		"\ufeffjoin a\r\n":            "x.txt: the script has no expect",
		"join a\n# caf\xe9\n":         "x.txt:2: the file is damaged, or in an encoding such as Windows-1252",
		"\nfly a\n":                   `x.txt:2: fly a: there is no command "fly"`,
		"expect\n":                    "usage: expect CONDITION",
		"expect magic\n":              `"magic" is not a condition`,
		"cast a\n":                    "usage: cast ENTITY ABILITY [TARGET...]",
		"settle now\n":                "usage: settle",
		"join server\n":               `"server" cannot be a name`,
		"join 1a\n":                   `"1a" cannot be a name`,
		"run 5\n":                     `"5" is not a time`,
		"run -1s\n":                   `"-1s" is not a time`,
		"run 2h\n":                    `"2h" is not a time`,
		"stall a left 1s\n":           `"left" is not up or down`,
		"move a 5\n":                  `"5" is not a point`,
		"until a 160\n":               `"160" is not a tick`,
		"await a Boom\n":              `"Boom" is not an event`,
		"await a Died:\n":             `"Died:" is not an event`,
		"expect count a Died -1\n":    `"-1" is not a count`,
		"expect shown a a Mana 1 x\n": `"x"`,
		"expect verdit x OK\n":        `did you mean "expect verdict"?`,
		"# why\n  a @1 Died\n":        `x.txt:2: a @1 Died: there is no command "a"`,
		"join a\n  expcet a dead\n":   `did you mean "expect"?`,
		"expect a deed\n":             `did you mean "dead"?`,
		"expect a Health\n":           "usage: ENTITY ATTRIBUTE NUMBERS",
		"expect a Health 5 10\n":      `"5 10" is not a comparison`,
		"expect a Health > 5..10\n":   "is not a comparison",
		"expect a Health 10..5\n":     "the lower end comes first",
		"expect a Health < 30%\n":     "write the value itself",
		"expect a Health 1,5\n":       "use a decimal point",
		"expect a cooldown Zap 3\n":   `"3" is not a time`,
		"expect a dead for\n":         "usage: expect",
		"expect refused Colldown\n":   `nearest: "Cooldown"`,
		"expect match phase Done\n":   `"Done" is not Waiting or`,
		"wait untik a dead\n":         `did you mean "wait until"?`,
		"spawn a Imp 1,2,3,4\n":       "is not a point",
		"spawn a Imp 99999,0\n":       "is not a point",
		"join a Hero Red\n":           `"Red" is out of place; usage: join`,
		"start wait 1s\n":             "start is for what takes effect later",
		"latency 11s\n":               "of 10s at most",
		"seed -1\n":                   "seed COUNT",
		strings.Repeat("#", 300<<10):  "x.txt: the file is larger than the limit of 256 KiB",
		"join a\n| name: X\n":         "must come before the first command",
		"game a\ngame b\n":            "once only",
		"vary\n":                      "usage: vary",
		"vary soon\n":                 `"soon" is not a time`,
	} {
		_, err := Parse("x.txt", text)
		assert.ErrorContains(t, err, want, text)
	}
}

const played = `game base.yaml
| units:
|   Hero: {assetId: 1, attributes: {Health: 100, Mana: 50}, abilities: [Zap]}
| abilities:
|   Zap: {cost: {Mana: 20}, cooldown: 60 ticks}
join a
cast a Zap
settle
expect verdict a1 Accepted
`

func TestWrongLinesFail(t *testing.T) {
	for wrong, want := range map[string]string{
		"expect value a a Mana 50":             "got 30, want 50",
		"expect value all a cooldown:Zap none": "server at tick",
		"expect value a a cooldown:Zap a1+59":  ", want ",
		"expect value a a cooldown:Zip none":   `"Zip" is no flag or reason`,
		"expect value a a Manna unknown":       `"Manna" is neither`,
		"expect value b a Mana 30":             `there is no client "b"`,
		"expect shown a a Mana 50":             "got 50 30, want 50",
		"expect count a Accepted 0":            "got 1, want 0",
		"expect count a Accepted:on=b 0":       `there is no entity "b"`,
		"expect count a Accepted:of=a2 0":      `there is no request "a2"`,
		"expect order a Accepted AbilityEnded": "no AbilityEnded came in its turn",
		"expect verdict a1 Cost":               "got Accepted, want Cost",
		"expect ran a1 after a1":               "want after",
		"expect ran a1 at a1+1":                "want at",
		"expect lead a 0":                      "want 0",
		"until a a1-1":                         "already past",
		"until a never":                        "names no mark or request",
		"await a Died":                         "did not happen within 1m",
		"cast a Zip":                           "Zip",
		"spawn a Dummy 0,0":                    `the name "a" is taken`,
		"activate a Zap nobody":                `there is no entity "nobody"`,
	} {
		script, game := load(t, "x.txt", played+wrong+"\n")
		_, err := script.Run(game, Standard)
		assert.ErrorContains(t, err, "x.txt:10: "+wrong)
		assert.ErrorContains(t, err, want)
	}
}

func TestRunReplacesOutputsAndNothingElse(t *testing.T) {
	script, game := load(t, "x.txt", strings.Replace(played, "settle\n", "settle\n  a @1 stale\n", 1))
	transcript, err := script.Run(game, Standard)
	require.NoError(t, err)
	assert.NotContains(t, transcript, "stale")
	assert.Contains(t, transcript, "Accepted Zap on=a of=a1")
	again, _ := load(t, "x.txt", transcript)
	assert.Equal(t, played, again.format(nil))
}

func TestLoadNamesTheScript(t *testing.T) {
	for header, want := range map[string]string{"game missing.yaml\n": "x.txt: ", "game base.yaml\n\n| wings: 2\n": "x.txt:3: unknown"} {
		script, err := Parse("x.txt", header+"expect lead a 0\n")
		require.NoError(t, err)
		_, err = script.Load(os.DirFS(dir))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range scenarioFiles(f) {
		f.Add(text)
	}
	f.Add("latency 0 150ms\nseed 3\njoin p1 Hero at 0, 1 team \"Red Team\" # why\n\tstart walk p1 to Imp#2\nwait until not p1 Health<=5 within 2s\n")
	f.Fuzz(func(t *testing.T, text string) {
		script, err := Parse("x.txt", text)
		if err != nil {
			require.ErrorContains(t, err, "x.txt:")
			return
		}
		bare := script.format(nil)
		again, err := Parse("x.txt", bare)
		require.NoError(t, err)
		require.Equal(t, bare, again.format(nil))
		require.Equal(t, script.inlineGame(), again.inlineGame())
	})
}
