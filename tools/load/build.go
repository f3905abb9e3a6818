package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const botsPackage = "tools/load/bots"

// build is the server and the bots of one revision, which speak the same protocol.
type build struct {
	name string
	dir  string // holds the programs gasmirror and bots
}

// buildAll builds the working tree, and then the revision if there is one.
func buildAll(ctx context.Context, dir, revision string) ([]build, error) {
	root, err := output(ctx, ".", "go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	present := build{name: "this tree", dir: filepath.Join(dir, "present")}
	if err := present.compile(ctx, root); err != nil || revision == "" {
		return []build{present}, err
	}
	source := filepath.Join(dir, "source")
	if err := export(ctx, root, revision, source); err != nil {
		return nil, err
	}
	other := build{name: revision, dir: filepath.Join(dir, "other")}
	return []build{present, other}, other.compile(ctx, source)
}

// export writes a revision's files to dir, with today's bots in place of any that it has.
func export(ctx context.Context, root, revision, dir string) error {
	archive, bots := dir+".tar", filepath.Join(dir, botsPackage)
	if err := os.CopyFS(bots, os.DirFS(filepath.Join(root, botsPackage))); err != nil {
		return err
	}
	if _, err := output(ctx, root, "git", "archive", "--output", archive, "--end-of-options", revision); err != nil {
		return err
	}
	_, err := output(ctx, dir, "tar", "--extract", "--file", archive, "--exclude", botsPackage)
	return err
}

func (b build) compile(ctx context.Context, source string) error {
	_, err := output(ctx, source, "go", "build", "-o", b.dir+"/", "./cmd/gasmirror", "./"+botsPackage)
	return err
}

func output(ctx context.Context, dir, program string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(text)), nil
}
