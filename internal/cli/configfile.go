package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/knadh/koanf/v2"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

// configFile reads a setting from each key of a YAML file. koanf's own parser would lose the lines.
type configFile struct {
	*settings
	path    string
	anchors map[string]ast.Node
}

func (f *configFile) faultAt(line int, format string, args ...any) {
	f.fault(line, "%s:%d: %s", f.path, line, fmt.Sprintf(format, args...))
}

func (f *configFile) load(data []byte, into *koanf.Koanf) {
	text, err := textfile.Decode(data)
	if err == nil {
		text, err = textfile.PlainYAML(text)
	}
	if unreadable, ok := errors.AsType[*textfile.Error](err); ok {
		f.faultAt(unreadable.Line, "%s", unreadable.Problem)
		return
	}
	bodies, fault := textfile.ParseYAML(text, nil)
	if fault != nil {
		f.faultAt(fault.Line, "%s; write plain NAME: VALUE lines with no indentation, and quote a value such as * or [::1]:80", fault.Problem)
	}
	f.anchors = map[string]ast.Node{}
	for _, body := range bodies {
		mapping, ok := body.(*ast.MappingNode)
		if !ok {
			f.faultAt(textfile.LineOf(body.GetToken()), "write one flag a line, as NAME: VALUE")
			continue
		}
		for _, entry := range mapping.Values {
			key, line := entry.Key.GetToken().Value, textfile.LineOf(entry.Key.GetToken())
			if earlier, twice := into.Get(key).(setting); twice {
				f.faultAt(line, "%s is already set on line %d", key, earlier.Line)
			} else if text, err := f.textFor(key, entry.Value); err != nil {
				f.faultAt(line, "%v", err)
			} else {
				_ = into.Set(key, setting{Text: text, Source: fmt.Sprintf("%s:%d: %s", f.path, line, key), Line: line}) // only a strict merge fails
			}
		}
	}
}

// textFor returns a key's value as it would be typed after its flag.
func (f *configFile) textFor(key string, value ast.Node) (string, error) {
	var known []string
	f.flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Name != ConfigFlag && flag.Name != "help" {
			known = append(known, flag.Name)
		}
	})
	if slices.Contains(known, key+"-file") {
		return "", fmt.Errorf("unknown key %q; did you mean %q?", key, key+"-file")
	}
	if !slices.Contains(known, key) {
		return "", fmt.Errorf("unknown key %q%s", key, suggest.DidYouMean(key, known))
	}
	text, ok := f.flatten(value)
	valueName, _ := pflag.UnquoteUsage(f.flags.Lookup(key))
	switch {
	case !ok:
		return "", fmt.Errorf("%s needs a value, or a list of values", key)
	case textfile.HasCurlyQuotes(text) && !isPath(valueName):
		return "", errors.New(textfile.CurlyQuotesHint)
	case isPath(valueName) && text != "" && !filepath.IsAbs(text):
		// A path starts at the file, so that it means the same from any working directory.
		return filepath.Join(filepath.Dir(f.path), text), nil
	}
	return text, nil
}

// flatten returns a scalar as it is written, and a list with commas between its items.
func (f *configFile) flatten(node ast.Node) (text string, ok bool) {
	switch reference := node.(type) {
	case *ast.AnchorNode:
		node = reference.Value
		f.anchors[reference.Name.GetToken().Value] = node
	case *ast.AliasNode:
		node = f.anchors[reference.Value.GetToken().Value]
	}
	items := []ast.Node{node}
	if list, ok := node.(*ast.SequenceNode); ok {
		items = list.Values
	}
	var texts []string
	for _, item := range items {
		if tagged, ok := item.(*ast.TagNode); ok {
			item = tagged.Value
		}
		switch item := item.(type) {
		case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
			texts = append(texts, item.GetToken().Value)
		case *ast.LiteralNode:
			texts = append(texts, item.Value.Value)
		default:
			return "", false
		}
	}
	return strings.Join(texts, ","), texts != nil
}
