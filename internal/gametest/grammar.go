package gametest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

// A usage lists parameters, whose names say what they take. One in [ ] may be left out, and one with ... repeated.
// "[team TEAM]" is an option, which may stand anywhere after the first word. CONDITION and the comparisons take all
// the words that are left.
var (
	optionPattern = regexp.MustCompile(`\[([a-z]+) ([A-Z]+)\]`)
	namePattern   = regexp.MustCompile(`^\pL[\pL\pN_]*$`)
	tickPattern   = regexp.MustCompile(`^(\pL[\pL\pN_.]*)([+-][0-9]{1,6})?$`)
	numeric       = regexp.MustCompile(`^[-+−.(\[]*[0-9]`)

	// reserved are the words that could not be told from a name.
	reserved = strings.Fields(`accepted all at count facing for is lead living match none not objects order
		predicted ran refused resumed server shown team to unknown value verdict within`)
)

func lookUp(words []string) (*command, arguments, error) {
	first := strings.ToLower(words[0])
	names := append([]string{"start"}, headers...)
	var found *command
	for i := range commands {
		c := &commands[i]
		if len(words) > 1 && c.name == first+" "+words[1] || c.name == first && found == nil {
			found = c
		}
		names = append(names, c.name)
	}
	if found == nil {
		return nil, arguments{}, fmt.Errorf("there is no command %q%s", words[0], suggest.DidYouMean(first, names))
	}
	args, err := parseArguments(found.name+" "+found.params, found.params, words[len(strings.Fields(found.name)):])
	if err != nil && len(words) > 1 && found.name == first {
		longer := slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, first+" ") })
		for i := range longer {
			longer[i] = strings.TrimPrefix(longer[i], first+" ")
		}
		if meant, typo := suggest.Closest(words[1], longer); typo {
			err = fmt.Errorf("%w; did you mean %q?", err, first+" "+meant)
		}
	}
	return found, args, err
}

// arguments are those of one command or fact. The name of each parameter says which field it sets.
type arguments struct {
	// words are as written, without the options. params has the parameter of each.
	words, params []string
	options       []option

	// These are parsed with the script.
	time       time.Duration
	point      gas.Vec
	number     attributes.Value
	events     []event
	comparison comparison
	condition  *condition

	// These are looked up just before the command runs.
	client   *player // also the one whose entity is the first ENTITY, if that is the first parameter
	entities []gas.EntityID
	target   gas.Target
	places   map[string]gas.Vec // of the options that take a TARGET
	request  *request
	tick     gas.Tick
}

type option struct{ keyword, param, word string }

// word returns what was given for a parameter or an option's keyword, or "".
func (a *arguments) word(name string) string {
	if i := slices.Index(a.params, name); i >= 0 {
		return a.words[i]
	}
	for _, o := range a.options {
		if o.keyword == name {
			return o.word
		}
	}
	return ""
}

func parseArguments(usage, params string, words []string) (arguments, error) {
	var a arguments
	wrong := fmt.Errorf("usage: %s", strings.TrimSpace(usage))
	words = slices.Clone(words)
	if strings.Contains(params, "POINT") || strings.Contains(params, "TARGET") {
		words = slices.DeleteFunc(words, func(word string) bool { return word == "at" || word == "to" })
	}
	for _, form := range optionPattern.FindAllStringSubmatch(params, -1) {
		at := slices.Index(words, form[1])
		if at < 1 {
			continue
		}
		if at == len(words)-1 {
			return a, wrong
		}
		a.options = append(a.options, option{keyword: form[1], param: form[2], word: words[at+1]})
		if err := a.parse(form[2], words[at+1]); err != nil {
			return a, err
		}
		words = slices.Delete(words, at, at+2)
	}
	positional := strings.Fields(optionPattern.ReplaceAllString(params, ""))
	for i, form := range positional {
		param, count := strings.Trim(form, "[.]"), 1
		optional := strings.HasPrefix(form, "[")
		switch {
		case optional && (len(words) <= required(positional[i+1:]) || !mayBe(param, words[0])):
			continue
		case len(words) == 0:
			return a, wrong
		case param == "CONDITION":
			var err error
			a.condition, err = parseCondition(words)
			return a, err
		case param == "NUMBERS" || param == "TIMES":
			var err error
			a.comparison, err = parseComparison(strings.Join(words, " "), param == "TIMES")
			return a, err
		case strings.Contains(form, "..."):
			count = len(words)
		}
		for _, word := range words[:count] {
			a.words, a.params = append(a.words, word), append(a.params, param)
			if err := a.parse(param, word); err != nil {
				return a, err
			}
		}
		words = words[count:]
	}
	if len(words) > 0 {
		return a, fmt.Errorf("%q is out of place; %w", words[0], wrong)
	}
	return a, nil
}

func required(forms []string) (count int) {
	for _, form := range forms {
		if !strings.HasPrefix(form, "[") {
			count++
		}
	}
	return count
}

// mayBe tells by a word's shape whether it is meant for an optional parameter, or for a later one.
func mayBe(param, word string) bool {
	switch param {
	case "UNIT":
		return !numeric.MatchString(word)
	case "POINT":
		return strings.Contains(word, ",")
	case "TIME":
		return numeric.MatchString(word)
	}
	return true
}

func (a *arguments) parse(param, word string) (err error) {
	switch param {
	case "NAME":
		if slices.Contains(reserved, word) {
			err = fmt.Errorf("%q cannot be a name, since it is a word of the language", word)
		} else if !namePattern.MatchString(word) {
			err = fmt.Errorf("%q cannot be a name: use a letter, and then letters, digits and _", word)
		}
	case "TICK":
		if !tickPattern.MatchString(word) {
			err = fmt.Errorf("%q is not a tick such as a1 or start+30", word)
		}
	case "COUNT":
		if n, bad := strconv.Atoi(word); bad != nil || n < 0 || strconv.Itoa(n) != word {
			err = fmt.Errorf("%q is not a count", word)
		}
	case "TIME":
		a.time, err = parseTime(word, maxTime)
	case "POINT":
		a.point, err = parsePoint(word)
	case "TARGET":
		_, err = parseTarget(&gas.Target{}, word)
	case "NUMBER":
		a.number, err = parseNumber(word)
	case "REASON":
		if !slices.Contains(reasons, word) {
			err = fmt.Errorf("%q is not a reason%s", word, suggest.Nearest(word, reasons))
		}
	case "EVENT":
		var pattern event
		pattern, err = parsePattern(word)
		a.events = append(a.events, pattern)
	default:
		if choices := strings.Split(param, "|"); len(choices) > 1 && !slices.Contains(choices, word) {
			err = fmt.Errorf("%q is not %s", word, strings.Join(choices, " or "))
		}
	}
	return err
}

// parseTarget enters a point, which also serves as a direction, or an input such as Power=3. Any other word is an entity's.
func parseTarget(t *gas.Target, word string) (isEntity bool, err error) {
	if name, number, isInput := strings.Cut(word, "="); isInput {
		if t.Inputs == nil {
			t.Inputs = map[string]attributes.Value{}
		}
		t.Inputs[name], err = parseNumber(number)
		return false, err
	}
	if !strings.Contains(word, ",") {
		return true, nil
	}
	t.Point, err = parsePoint(word)
	t.Direction = t.Point
	return false, err
}

func parseTime(text string, most time.Duration) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > most {
		return 0, fmt.Errorf("%q is not a time such as 250ms or 2s, of %s at most", text, timeText(most))
	}
	return d, nil
}

// timeText writes 1m for 1m0s.
func timeText(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.Round(time.Millisecond).String())
}

func parseNumber(text string) (attributes.Value, error) {
	v, err := attributes.Parse(strings.Replace(text, "−", "-", 1))
	switch {
	case err != nil && strings.HasSuffix(text, "%"):
		err = fmt.Errorf("%w: write the value itself, such as 0.3 or 60", err)
	case err != nil && strings.Contains(text, ","):
		err = fmt.Errorf("%w: use a decimal point, and nothing between the thousands", err)
	}
	return v, err
}

func parsePoint(text string) (gas.Vec, error) {
	var axes []attributes.Value
	for part := range strings.SplitSeq(strings.Trim(text, "[]()"), ",") {
		v, err := parseNumber(part)
		if err != nil || v.Abs() > attributes.FromInt(maxCoordinate) {
			axes = nil
			break
		}
		axes = append(axes, v)
	}
	switch len(axes) {
	case 2:
		return gas.Vec{X: axes[0], Z: axes[1]}, nil
	case 3:
		return gas.Vec{X: axes[0], Y: axes[1], Z: axes[2]}, nil
	}
	return gas.Vec{}, fmt.Errorf("%q is not a point x,z or x,y,z such as 0,5, within %d of the origin", text, maxCoordinate)
}

// event is one in the words of the transcript. A script's pattern is one with only the words that it asks for.
type event struct {
	kind  gas.EventKind
	words []string
}

func parsePattern(text string) (event, error) {
	words := strings.Split(text, ":")
	for kind := gas.EntityAdded; kind != gas.EntityAdded-1; kind++ { // until it wraps round
		if kind.String() == words[0] && !slices.Contains(words, "") {
			return event{kind: kind, words: words[1:]}, nil
		}
	}
	return event{}, fmt.Errorf("%q is not an event such as Correction or CuePlayed:Spark", text)
}

// matches reports whether the pattern p picks ev.
func (p event) matches(ev event) bool {
	return ev.kind == p.kind && !slices.ContainsFunc(p.words, func(word string) bool { return !slices.Contains(ev.words, word) })
}
