package main

import (
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUpdate(t *testing.T) {
	dir, files := t.TempDir(), fstest.MapFS{}
	for _, name := range []string{
		"package.json", "Runtime/A.cs", "Runtime/Kept.cs", "Runtime/Kept.cs.meta", "Runtime/Gone.cs.meta",
		"Empty.meta", "Empty/Gone.cs.meta", ".hidden", "Tests~/T.cs", "Samples~/One/Editor/B.asmdef",
	} {
		files[name] = &fstest.MapFile{Data: []byte("as it was")}
	}
	require.NoError(t, os.CopyFS(dir, files))
	var report strings.Builder
	require.NoError(t, update(dir, &report))
	assert.Equal(t, `wrote Runtime.meta
wrote Runtime/A.cs.meta
wrote Samples~/One/Editor.meta
wrote Samples~/One/Editor/B.asmdef.meta
wrote package.json.meta
removed Empty/Gone.cs.meta
removed Empty.meta
removed Runtime/Gone.cs.meta
`, report.String())

	for name, want := range map[string]string{
		"Runtime/Kept.cs.meta":              "^as it was$",
		"Runtime.meta":                      "\nfolderAsset: yes\nDefaultImporter:\n",
		"Runtime/A.cs.meta":                 "^fileFormatVersion: 2\nguid: [0-9a-f]{32}\nMonoImporter:\n",
		"Samples~/One/Editor/B.asmdef.meta": "\nAssemblyDefinitionImporter:\n",
		"package.json.meta":                 "\nPackageManifestImporter:\n",
	} {
		assert.Regexp(t, want, read(t, os.DirFS(dir), name))
	}
	report.Reset()
	require.NoError(t, update(dir, &report))
	assert.Empty(t, report.String())
}

func TestUpdateLeavesOtherFoldersAlone(t *testing.T) {
	assert.ErrorContains(t, update(t.TempDir(), io.Discard), "not a Unity package")
}

func read(t *testing.T, files fs.FS, name string) string {
	t.Helper()
	text, err := fs.ReadFile(files, name)
	require.NoError(t, err)
	return string(text)
}
