package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests check the package itself.
var adapter = os.DirFS("../../unity-adapter")

func surveyAdapter(t *testing.T) *survey {
	t.Helper()
	s, err := surveyOf(adapter)
	require.NoError(t, err)
	require.Contains(t, s.assets, "Runtime/Core")
	return s
}

func TestEveryAssetHasItsMeta(t *testing.T) {
	s := surveyAdapter(t)
	require.Empty(t, s.missing, "run `make metas`")
	require.Empty(t, s.orphans, "move each with its file, or run `make metas`")
	form := regexp.MustCompile(`^fileFormatVersion: 2\nguid: ([0-9a-f]{32})\n(folderAsset: yes\n)?(\w+):\n(  .*\n)+$`)
	owners := map[string]string{}
	for asset, folder := range s.assets {
		parts := form.FindStringSubmatch(read(t, adapter, asset+".meta"))
		require.NotNil(t, parts, "%s.meta is malformed", asset)
		assert.Equal(t, folder, parts[2] != "", "whether %s is a folder", asset)
		assert.Equal(t, importerOf(asset, folder), parts[3], asset)
		assert.Empty(t, owners[parts[1]], "has the GUID of %s", asset)
		owners[parts[1]] = asset
	}
}

func TestUnityImportsNoProjectOrBuildFiles(t *testing.T) {
	for asset, folder := range surveyAdapter(t).assets {
		if folder {
			assert.NotContains(t, []string{"bin", "obj"}, path.Base(asset), asset)
		} else if asset != "package.json" && asset != "go.mod" { // that keeps the package out of the Go module
			assert.Contains(t, []string{".cs", ".asmdef", ".md"}, path.Ext(asset), asset)
		}
	}
}

func TestManifest(t *testing.T) {
	var manifest struct {
		Name, Version, Unity string
		Dependencies         map[string]string
		Samples              []struct{ Path string }
	}
	require.NoError(t, json.Unmarshal([]byte(read(t, adapter, "package.json")), &manifest))
	assert.Equal(t, packageName, manifest.Name)
	assert.Regexp(t, `^\d+\.\d+\.\d+$`, manifest.Version)
	assert.Equal(t, "2021.3", manifest.Unity)
	for name := range manifest.Dependencies {
		assert.Regexp(t, `^com\.unity\.`, name, "a package from git can depend only on those of a registry")
	}
	var listed []string
	for _, sample := range manifest.Samples {
		listed = append(listed, sample.Path)
	}
	present, _ := fs.Glob(adapter, samples+"/*")
	assert.ElementsMatch(t, present, listed)
	assert.Equal(t, read(t, os.DirFS("../.."), "LICENSE"), read(t, adapter, "LICENSE.md"))
}

type asmdef struct {
	Name                         string
	References, IncludePlatforms []string
	NoEngineReferences           bool
	AllowUnsafeCode              bool
	path                         string
}

func asmdefs(t *testing.T) map[string]asmdef {
	t.Helper()
	all := map[string]asmdef{}
	for asset := range surveyAdapter(t).assets {
		if path.Ext(asset) == ".asmdef" {
			def := asmdef{path: asset}
			require.NoError(t, json.Unmarshal([]byte(read(t, adapter, asset)), &def), asset)
			require.Equal(t, def.Name+".asmdef", path.Base(asset))
			require.NotContains(t, all, def.Name)
			all[def.Name] = def
		}
	}
	return all
}

func TestAssemblies(t *testing.T) {
	// Mirror's are so named in both supported releases.
	outside := []string{"Mirror", "Mirror.Components", "Mirror.Transports", "kcp2k", "Telepathy", "SimpleWebTransport", "Unity.InputSystem"}
	all := asmdefs(t)
	for name, def := range all {
		forEditor := strings.HasSuffix(name, ".Editor")
		assert.Equal(t, forEditor, slices.Equal(def.IncludePlatforms, []string{"Editor"}), "whether %s is for the editor alone", name)
		assert.False(t, def.AllowUnsafeCode, name)
		for _, reference := range def.References {
			if _, ours := all[reference]; !ours {
				assert.Contains(t, outside, reference, name)
			}
			assert.False(t, !forEditor && strings.HasSuffix(reference, ".Editor"), "%s needs %s, which no player has", name, reference)
		}
		// Unity.props takes a project's sources and references from its asmdef.
		project := read(t, adapter, "Tests~/Projects/"+name+".csproj")
		assert.Contains(t, project, "<Asmdef>$(Package)"+def.path+"</Asmdef>")
		assert.Contains(t, project, `<Import Project="Unity.props" />`)
		assert.NotRegexp(t, "Reference|Compile", project, name)
	}
	assert.True(t, all["GasMirror.Core"].NoEngineReferences)
	assert.Empty(t, all["GasMirror.Core"].References)
	assert.Contains(t, all["GasMirror"].References, "Mirror", "the Weaver passes over assemblies that do not reference Mirror")

	for asset := range surveyAdapter(t).assets {
		covered := path.Ext(asset) != ".cs"
		for _, def := range all {
			covered = covered || strings.HasPrefix(asset, path.Dir(def.path)+"/")
		}
		assert.True(t, covered, "%s is in no assembly", asset)
	}
}

var (
	notCode = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|'\\?.'|"(?:[^"\\]|\\.)*"`)
	// IL2CPP strips what only reflection reaches, WebGL has no threads, and LINQ allocates.
	notAtRuntime = regexp.MustCompile(`\b(System\.(Reflection|Threading|Timers|Linq)|Activator|Type\.GetType|MakeGenericType|` +
		`Get(Method|Field|Property|Properties|Member|Constructor|CustomAttribute|Types)s?|dynamic|async|await)\b`)
	notInCore = regexp.MustCompile(`\busing (static )?(Unity\w*|Mirror)\b|(^|[^.\w])(UnityEngine|UnityEditor|Mirror)\.`)
)

func forbidden(asset, source string) string {
	code := notCode.ReplaceAllString(source, " ")
	if found := notInCore.FindString(code); found != "" && strings.HasPrefix(asset, "Runtime/Core/") {
		return found
	}
	return notAtRuntime.FindString(code)
}

func TestRuntimeUsesOnlyWhatEveryPlatformHas(t *testing.T) {
	for asset := range surveyAdapter(t).assets {
		if strings.HasPrefix(asset, "Runtime/") && path.Ext(asset) == ".cs" {
			assert.Empty(t, forbidden(asset, read(t, adapter, asset)), asset)
		}
	}
	for _, source := range []string{
		"using System.Linq;", "System.Threading.Tasks.Task.Delay(1);", `t.GetMethod("M");`, "using UnityEngine;", "var m = Mirror.NetworkTime.time;",
	} {
		assert.NotEmpty(t, forbidden("Runtime/Core/A.cs", source), source)
	}
	assert.Empty(t, forbidden("Runtime/Core/A.cs", `f("await"); // as in Mirror.NetworkTime`))
}
