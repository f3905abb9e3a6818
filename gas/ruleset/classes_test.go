package ruleset

import (
	"encoding/hex"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const classKeys = `
version: 1
prefabs:
  Tank: {assetId: 1, components: [Tank, Other, Tank]}
behaviours:
  Vehicle:
    syncVars: {speed: float}
  Tank:
    base: Vehicle
    firstBit: 0
    syncVars: {health: int, name: string, shell: Shell, at: UnityEngine.Vector2}
    collections:
      hits: {list: Side}
      seen: {set: Note}
      ammo: {dictionary: int, key: string}
    calls:
      - {command: CmdFire, parameters: {force: float}, channel: unreliable, requiresAuthority: false}
      - {clientRpc: RpcFired, includeOwner: false}
      - {targetRpc: TargetHit}
  Other: {ownState: true}
types:
  Shell: {struct: {side: Side, mass: "int?"}, message: true}
  Note: {class: {text: string}}
  Side: {enum: byte, constants: {Red: 1}}
  Odd: {custom: true}
initialValues:
  Tank:
    - {type: Tank}
    - {type: Tank, values: {health: 5, name: " a ", shell: {mass: 2}, ammo: [["(", 3]]}}
`

func TestInitialValuesGoWithTheComponentsOfTheirClassInOrder(t *testing.T) {
	values := mustParse(t, classKeys).InitialValues["Tank"]
	assert.Empty(t, values[0])
	type preset struct {
		collection bool
		index      int
		wire       string
	}
	var got []preset
	for _, p := range values[2] {
		got = append(got, preset{p.Collection, p.Index, hex.EncodeToString(p.Wire)})
	}
	assert.Equal(t, []preset{{false, 1, "0a"}, {false, 2, "0400206120"}, {false, 3, "000102000000"}, {true, 2, "01000000" + "02002806" + "00000000"}}, got)
}

func TestFaultsInClasses(t *testing.T) {
	const values = "initialValues: {Tank: {type: T, values: "
	const tank = "prefabs: {Tank: {assetId: 1, components: T}}\nbehaviours: {T: {syncVars: {n: byte, at: UnityEngine.Vector3}}}\n"
	for text, want := range map[string]string{
		"behaviours: {A: {syncVars: {x: Itme}}}":                                  `game.yaml:2: A: x: the type "Itme" is neither built in nor among the types`,
		"behaviours: {A: {syncVars: {x y: int}}}":                                 `"x y" is not a valid name`,
		"behaviours: {A: {base: B}}":                                              `its base "B" is not among the behaviours`,
		"behaviours: {A: {base: A}}":                                              "it derives from itself",
		"behaviours: {A: {firstBit: 63, syncVars: {x: int, z: int}}}":             "do not fit in Mirror's mask",
		"behaviours: {A: {calls: [{command: C}, {command: C}]}}":                  "have the same hash",
		"behaviours: {A: {calls: {command: C, includeOwner: false}}}":             "includeOwner is only for a clientRpc",
		"behaviours: {A: {collections: {d: {dictionary: int}}}}":                  `the dictionary d needs "key"`,
		"behaviours: {A: {collections: {d: {list: int, key: int}}}}":              "key is only for a dictionary",
		"behaviours: {A: {syncVars: {c: Mirror.NetworkConnection}}}":              "can only be a call's parameter",
		"behaviours: {A: {syncVars: {x: int}}, B: {base: A, syncVars: {x: int}}}": "B: it has two members called x",
		"types: {A: {struct: {a: A}}}":                                            "a struct cannot hold itself",
		`types: {A: {struct: {a: "A?"}}}`:                                         "only a built-in type can be nullable",
		"types: {A: {enum: float}}":                                               "underlying type must be one of",
		"types: {A: {enum: byte, constants: {X: 256}}}":                           "fits in the type byte",
		"types: {A: {enum: byte, constants: {X: 010}}}":                           "no zeros in front",
		"types: {A: {enum: byte, message: true}}":                                 "can be a message",
		"types: {A: {custom: false}}":                                             "custom can only be true",
		"types: {A: {message: true}}":                                             "needs one of the keys",
		"initialValues: {Tank: {type: T}}":                                        `no prefab or scene object "Tank"`,
		tank + "initialValues: {Tank: [{type: T}, {type: T}]}":                    "Tank has no component T that these values could be for",
		tank + values + "{n: 300}}}":                                              `n: "300" does not fit in a System.Byte`,
		tank + values + "{m: 1}}}":                                                `T has no SyncVar or collection "m"`,
		tank + values + "{at: [1, 2]}}}":                                          "is a list of 3 numbers",
	} {
		_, err := Parse("version: 1\n" + text)
		require.ErrorContains(t, err, want, text)
		assert.Len(t, err.(Faults), 1, text) //nolint:errorlint // Parse returns it as it is.
	}
}

func FuzzClasses(f *testing.F) {
	f.Add(classKeys)
	f.Fuzz(func(t *testing.T, text string) {
		game, err := Parse(text)
		if err != nil {
			require.ErrorAs(t, err, new(Faults))
			return
		}
		// Clients are compared with this text, so it must not depend on the order of a map.
		require.Equal(t, game.Classes.String(), mustParse(t, text).Classes.String())
	})
}
