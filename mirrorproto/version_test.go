package mirrorproto_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	mp "github.com/gasmirror/gasmirror/mirrorproto"
)

func TestEachReleaseHasTheTraitsOfItsRow(t *testing.T) {
	const signature = "System.Void Demo.Stats::CmdMove(System.Int32,UnityEngine.Vector3)"
	rows := [][]string{
		{"v94.12.1", "v95.3.1", "v96.0.1", "v96.1.999"},
		{"v96.2.0", "v96.3.0"},
		{"v96.3.1", "v96.7.0"},
		{"v96.7.1", "v96.9.12"},
		{"v96.9.13", "v96.9.20"},
		{"v96.9.21", "v96.10.2"},
		{"v96.11.0", "v97.0.0"},
	}
	require.Len(t, mp.Versions(), len(rows))
	for row, releases := range rows {
		require.Equal(t, releases[0], mp.Versions()[len(rows)-1-row].String())
		for _, release := range releases {
			v := must(mp.ParseVersion(release))
			require.Equal(t, release, v.String())
			folds := v.FunctionHash(signature) == mp.MessageID(signature)
			traits := []bool{v.HasHybrid(), v.ShowsHybridBaselines(), v.TeleportKeepsBaseline(), v.ResetsToPosition(), folds, v.SendsScaledTime()}
			require.Equal(t, []bool{row >= 1, row >= 2, row >= 3, row >= 4, row >= 5, row >= 6}, traits, release)
		}
	}
}

func TestAReleaseIsReadAsPeopleTypeIt(t *testing.T) {
	for _, text := range []string{"v96.0.1", "96.0.1", "V96.0.1", " 96.0.1\r\n"} {
		require.Equal(t, mp.V96_0_1, must(mp.ParseVersion(text)))
	}
	for _, text := range []string{"", "96", "96.0", "96.0.1.2", "96.-1.0", "96.1000.0", "latest"} {
		_, err := mp.ParseVersion(text)
		require.ErrorContains(t, err, "Assets/Mirror/version.txt", text)
	}
}

func TestAnOlderReleaseIsRefusedByName(t *testing.T) {
	_, err := mp.ParseVersion("94.12.0")
	require.EqualError(t, err, "release v94.12.0 of Mirror is too old: update it to v94.12.1 or later")
}

func FuzzParseVersion(f *testing.F) {
	f.Add("v96.9.21")
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := mp.ParseVersion(text); err == nil {
			require.GreaterOrEqual(t, v, mp.V94_12_1)
			require.Equal(t, v, must(mp.ParseVersion(v.String())))
		}
	})
}
