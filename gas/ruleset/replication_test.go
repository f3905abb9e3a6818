package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func TestReplicationKeys(t *testing.T) {
	assert.Equal(t, Replication{
		Relevance: WithOwner, Team: OnlyTeam, Distance: num("40"), Hysteresis: num("1"), LineOfSight: true,
		Linger: 100, UpdateEvery: 3, Priority: num("0.5"), NoMovement: true, NoProperties: true,
	}, mustParse(t, everything(t)).Replication["Door"])
}

func TestWordsMatchTheirConstants(t *testing.T) {
	for word, want := range map[string]Replication{
		"relevance: nearby": {Relevance: Nearby}, "relevance: always": {Relevance: Always},
		"relevance: onlyOwner": {Relevance: OnlyOwner}, "relevance: withOwner": {Relevance: WithOwner},
		"relevance: hidden": {Relevance: Hidden}, "relevance: serverOnly": {Relevance: ServerOnly},
		"team: ignore": {Team: IgnoreTeam}, "team: always": {Team: AlwaysTeam}, "team: only": {Team: OnlyTeam},
	} {
		want.UpdateEvery, want.Priority = 1, num("1")
		assert.Equal(t, want, mustParse(t, "units: {U: }\nreplication: {U: {"+word+"}}"+base).Replication["U"], word)
	}
	r := compiled(t, "attributes: {A: {visible: others}, B: {visible: initial}}"+base)
	assert.Equal(t, rules.SkipOwner, r.Attributes[0].Visibility)
	assert.Equal(t, rules.InitialOnly, r.Attributes[1].Visibility)
}

func TestReplicationIsLayered(t *testing.T) {
	game := mustParse(t, `
units: {Scout: {prefab: Body}, Twin: {prefab: Body}, First: {assetId: 3}, Second: {assetId: 3}}
prefabs: {Body: {assetId: 1}, Match: {assetId: 2}}
sceneObjects: {Post: {sceneId: 1, unit: Scout}}
matchPrefab: Match
replication:
  default: {distance: 40, team: only}
  Body: {distance: 20, priority: 2, movement: false}
  Scout: {distance: 10, movement: true}
  Post: {hysteresis: 0}
  First: {distance: 0}`+base)
	body := Replication{Team: OnlyTeam, Distance: num("20"), Hysteresis: num("2"), UpdateEvery: 1, Priority: num("2"), NoMovement: true}
	assert.Equal(t, map[string]Replication{
		"Body": body, "Twin": body,
		"Scout":  {Team: OnlyTeam, Distance: num("10"), Hysteresis: num("1"), UpdateEvery: 1, Priority: num("2")},
		"Post":   {Team: OnlyTeam, Distance: num("10"), UpdateEvery: 1, Priority: num("2")},
		"First":  {Team: OnlyTeam, UpdateEvery: 1, Priority: num("1")},
		"Second": {Team: OnlyTeam, Distance: num("40"), Hysteresis: num("4"), UpdateEvery: 1, Priority: num("1")},
		"Match":  {Relevance: Always, Distance: num("40"), Hysteresis: num("4"), UpdateEvery: 1, Priority: num("1")},
	}, game.Replication)
}

func TestReplicationCheck(t *testing.T) {
	assert.NoError(t, Replication{}.Check())
	for name, r := range mustParse(t, everything(t)).Replication {
		assert.NoError(t, r.Check(), name)
	}
	for field, all := range map[string][]Replication{
		"Relevance":   {{Relevance: ServerOnly + 1}},
		"Team":        {{Team: OnlyTeam + 1}},
		"Distance":    {{Distance: -1}, {Distance: num("50001")}},
		"Hysteresis":  {{Hysteresis: -1}, {Hysteresis: num("50001")}},
		"Linger":      {{Linger: -1}, {Linger: 1}, {Linger: 2401}},
		"UpdateEvery": {{UpdateEvery: -1}, {UpdateEvery: rules.MaxTicks + 1}},
		"Priority":    {{Priority: -1}},
	} {
		for _, r := range all {
			assert.ErrorContains(t, r.Check(), field)
		}
	}
}
