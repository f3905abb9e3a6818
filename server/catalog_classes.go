package server

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// ownerBytes is what an owner may fill an object's described components with, in equal shares. A spawn that is over
// the 16 KiB of WebSocket and Telepathy would drop every client that comes near it.
const ownerBytes = 12 << 10

// addScripts takes the types that Go declares, and builds the others from the description of the classes.
func (c *catalog) addScripts(declared []*behaviour.Type, release mirrorproto.Version) (err error) {
	c.scripts = c.classes.Types(classes.Untrusted)
	seen := map[string]bool{}
	for _, t := range declared {
		if seen[t.Name()] {
			err = errors.Join(err, fmt.Errorf("Config.Behaviours has %s twice", t.Name()))
		}
		seen[t.Name()] = true
		c.scripts[t.Name()] = t
	}
	for _, name := range slices.Sorted(maps.Keys(c.scripts)) {
		err = errors.Join(err, c.scripts[name].CheckIn(release))
	}
	return err
}

// addRouter takes the game's handlers, and adds one that warns for each described message that has none.
func (c *catalog) addRouter(config *Config) error {
	own, err := behaviour.NewRouter(config.Handlers)
	if err != nil {
		return err
	}
	handlers, taken := slices.Clone(config.Handlers), map[uint16]bool{}
	for _, message := range c.classes.Messages() {
		name := message.Function().Name()
		id := mirrorproto.MessageID(name)
		if taken[id] || own.Message(id) != nil || behaviour.IsBuiltIn(id) || wire.Owns(id) {
			continue
		}
		taken[id] = true
		handlers = append(handlers, behaviour.OnCall(message, func(caller Caller, _ struct{}) {
			caller.Room.warnOnce("message "+name, "a message has no handler, and is dropped", "message", name)
		}))
	}
	c.router, err = behaviour.NewRouter(handlers)
	return errors.Join(err, c.classes.Compare(config.Behaviours, own.Functions()), c.checkListed(config.Behaviours, own.Functions()))
}

// checkListed finds handlers that would never run, since their class would be built from its description.
func (c *catalog) checkListed(declared []*behaviour.Type, handled []*behaviour.Function) (err error) {
	for _, f := range handled {
		class := f.Type()
		if class == nil || c.classes.Behaviour(class.Name()) == nil {
			continue
		}
		if !slices.ContainsFunc(declared, func(t *behaviour.Type) bool { return t.Is(class) }) {
			err = errors.Join(err, fmt.Errorf("%v has a handler, but %s is not among Config.Behaviours", f, class.Name()))
		}
	}
	return err
}

// checkInitialValues tries them on the types that will take them.
func (c *catalog) checkInitialValues(prefab *mirrorproto.Prefab) (err error) {
	for index, component := range prefab.Components {
		presets := c.game.InitialValues[prefab.Name][index]
		if presets == nil {
			continue
		}
		if fault := behaviour.NewInstance(c.scripts[component.Type], nil).Preset(presets); fault != nil {
			err = errors.Join(err, fmt.Errorf("the initial values of %s: %w", prefab.Name, fault))
		}
	}
	return err
}

// initialize gives a new component its prefab's values, and bounds what an owner may write to it.
func (c *catalog) initialize(instance *behaviour.Instance, prefab *mirrorproto.Prefab, index int) {
	_ = instance.Preset(c.game.InitialValues[prefab.Name][index]) // checkInitialValues has tried them
	if !c.ownerWrites(prefab.Components[index]) {
		return
	}
	shares := 0
	for _, component := range prefab.Components {
		if c.ownerWrites(component) {
			shares++
		}
	}
	instance.Limit(ownerBytes / shares)
}

func (c *catalog) ownerWrites(component mirrorproto.Component) bool {
	return component.FromOwner && !component.Stock() && c.classes.Behaviour(component.Type) != nil
}

// runsAsScript reports whether a component's type is all of it, and not only the calls that it adds to a transform or an animator.
// Go may declare the whole of a bare one. The exporter never describes that.
func (c *catalog) runsAsScript(component *mirrorproto.Component) bool {
	return !component.Stock() || component.Bare() && c.classes.Behaviour(component.Type) == nil
}
