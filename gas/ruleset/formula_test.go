package ruleset

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var opNames = map[rules.Opcode]string{
	rules.OpLevel: "level", rules.OpHidden: "hidden", rules.OpNeg: "neg", rules.OpAbs: "abs", rules.OpFloor: "floor",
	rules.OpCeil: "ceil", rules.OpNot: "!", rules.OpSecret: "secret", rules.OpAdd: "+", rules.OpSub: "-", rules.OpMul: "*",
	rules.OpDiv: "/", rules.OpMin: "min", rules.OpMax: "max", rules.OpLess: "<", rules.OpLessEq: "<=", rules.OpEq: "==",
	rules.OpAnd: "&&", rules.OpOr: "||", rules.OpRandom: "random", rules.OpSelect: "?",
}

// show writes a program in postfix notation.
func show(r *rules.Rules, p rules.Program) string {
	words := make([]string, len(p))
	for i, in := range p {
		switch in.Op {
		case rules.OpConst:
			words[i] = rules.Value(in.Arg).String()
		case rules.OpAttr:
			words[i] = in.Of.String() + "." + r.Attributes[in.Arg].Name
		case rules.OpTag:
			words[i] = in.Of.String() + "#" + r.Tags[in.Arg].Name
		case rules.OpTable:
			words[i] = fmt.Sprint("table", r.Tables[in.Arg])
		case rules.OpCaller:
			words[i] = "caller." + r.CallerValues[in.Arg]
		case rules.OpCalc:
			words[i] = "go." + r.Calculations[in.Arg]
		default:
			words[i] = opNames[in.Op]
		}
	}
	return strings.Join(words, " ")
}

func gameWithFormula(text string) string {
	return fmt.Sprintf("version: 1\nattributes: {A: , Été: }\neffects: {E: {modifiers: {attribute: A, add: %q}}}", text)
}

var formulas = map[string]string{
	"0.1 + 0.2":                        "0.3",
	"922337203685477.5 + 0.0001":       "922337203685477.5001",
	"-25%":                             "-0.25",
	"010":                              "10",
	"010 + 1e2 + .5":                   "110.5",
	"1/3":                              "0.3333",
	"-(2 + 3) * +4 - 1":                "-21",
	"floor(-1.5) + ceil(1.2)*abs(-5)":  "8",
	"min(3, 1, 2) + max(10, 30, 20)":   "31",
	"clamp(5, 0, 3) + clamp(0, 20, 1)": "23",
	"(1 < 1) + (1 <= 1)*2 + (2 > 1)*4 + (1 >= 2)*8 + (1 == 1)*16 + (1 != 1)*32": "22",
	"(2 && 0) + (0 || 3)*2 + (!0)*4 + (true and not false)*8":                   "14",
	"(0 ? 1 : 2) + (5 ? 10 : 20)":                                               "12",
	"source.A * (1 + 0.5)":                                                      "source.A 1.5 *",
	"source.Été * 0.1 + (0.7)":                                                  "source.Été 0.1 * 0.7 +",
	"Source.A - TARGET.A / Level":                                               "source.A target.A level / -",
	"source.A > 1 ? level : -level":                                             "1 source.A < level level neg ?",
	"source.A >= 1 || source.A != 0":                                            "1 source.A <= source.A 0 == ! ||",
	"0 < level <= 2":                                                            "0 level < level 2 <= &&",
	"clamp(level, 1, 2)":                                                        "level 2 min 1 max",
	"random(1, 6)":                                                              "1 6 random",
	"byLevel(1, -2, 1/4) * 2":                                                   "table[1 -2 0.25] 2 *",
	"caller.Charge + event.magnitude":                                           "caller.Charge caller.Magnitude +",
	`calculation("Game.Armor")`:                                                 "go.Game.Armor",
	`source.has("State") && !target.has('State.Dead')`:                          "source#State target#State.Dead ! &&",
}

func TestFormulas(t *testing.T) {
	for text, want := range formulas {
		r := compiled(t, gameWithFormula(text))
		assert.Equal(t, want, show(r.Rules, r.Effects[0].Modifiers[0].Magnitude), text)
	}
}

var badFormulas = map[string]string{
	"source.Ete":                        `unknown attribute "Ete"; did you mean "Été"?`,
	"source.a":                          "Letter case matters",
	"A * 2":                             "source.A or target.A",
	"power":                             `unknown word "power"`,
	"owner.A":                           "cannot read owner.A",
	"source.A.B":                        "cannot read source.A.B",
	"caller.magnitude":                  "differs only in letter case",
	`caller["a b"]`:                     "not a valid name",
	`source.has("State.Ded")`:           `did you mean "State.Dead"?`,
	"source.has(State.Dead)":            "one tag in quotes",
	`source.owns("State")`:              "did you mean source.has",
	"source.has(“State”)":               "curly quotes",
	"flor(1)":                           `did you mean "floor"?`,
	"round(1)":                          "unknown function",
	"clamp(1, 2)":                       "clamp(value, least, most)",
	"calculation(1)":                    `calculation("GoName")`,
	"byLevel(1, level)":                 "level 2 must be a constant",
	"random(6, 1)":                      "runs backward",
	"level / (1 - 1)":                   "divides by 0",
	"1e14 * 1e14":                       "out of range",
	"level * 0.00001":                   "at most 4 decimal places",
	"level * 0x10":                      "not a number",
	"level * 25%":                       "write 25% as 0.25",
	"level % 2":                         "write 25% as 0.25",
	"level * 2s":                        "no unit",
	"level * 1,5":                       "cannot read the formula",
	"2 × level":                         "type the signs",
	"level ** 2":                        `no operator "**"`,
	"10 // 3":                           "cannot hold //",
	"1 +":                               "unexpected end",
	`"ten"`:                             "is not a number",
	"[1][0]":                            "cannot read",
	"nil":                               "formulas do not have",
	"NaN":                               "finite",
	"-.inf":                             "finite",
	"0.001%":                            "at most 2 decimal places",
	strings.Repeat("level+", 200) + "1": "too long",
	strings.Repeat("level+", 400) + "1": "limit of 2048 bytes",
	strings.Repeat("level+(", 20) + "1" + strings.Repeat(")", 20):   "nested too deeply",
	strings.Repeat("0<(", 60) + "level" + strings.Repeat(")<1", 60): "too long",
}

func TestBadFormulas(t *testing.T) {
	for text, want := range badFormulas {
		_, err := Parse(gameWithFormula(text))
		faults := faultsOf(t, err)
		require.Len(t, faults, 1, text)
		assert.Equal(t, 3, faults[0].Line, text)
		assert.Contains(t, faults[0].Message, want, text)
	}
}

func FuzzFormula(f *testing.F) {
	for _, table := range []map[string]string{formulas, badFormulas} {
		for text := range table {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		l := newLoader()
		l.attributes.add("A", place{})
		p := l.magnitude(&node{kind: scalarNode, key: "add", text: text}, anyNumber)
		if len(l.faults) == 0 {
			require.NotEmpty(t, p)
			require.NoError(t, p.Check())
		}
	})
}
