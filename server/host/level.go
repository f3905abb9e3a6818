package host

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/net/wire"
)

// levelExtension makes Unity import a file as a TextAsset.
const levelExtension = ".bytes"

func (p *Program) levelCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "level " + cli.GameOperand(p.ownGame()),
		Short: "Write a game's compiled levels, for a client's build",
		Long: `Writes each level as HASH.bytes, and removes those that it wrote earlier and the
game no longer has. A Unity client looks in Resources/GasMirrorLevels before it
downloads a level.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, operands []string) error {
			if out == "" {
				return cli.Usagef("--out is missing")
			}
			game, faults := cli.LoadGame(cli.Operand(operands, 0), p.ownGame())
			if game == nil {
				cli.PrintFaults(command.ErrOrStderr(), faults)
				return cli.ErrReported
			}
			packs := wire.PackLevels(game.Rules)
			if len(packs) == 0 {
				fmt.Fprintln(command.OutOrStdout(), "The game has no levels.")
			}
			if err := writeLevels(packs, out, command.OutOrStdout()); err != nil {
				return err
			}
			return removeStaleLevels(packs, out, command.OutOrStdout())
		},
	}
	command.Flags().StringVar(&out, "out", "", "the folder `DIR` to write to")
	return command
}

func writeLevels(packs wire.Packs, dir string, stdout io.Writer) error {
	byBytes := func(a, b level.Hash) int { return bytes.Compare(a[:], b[:]) }
	for _, hash := range slices.SortedFunc(maps.Keys(packs), byBytes) {
		path := filepath.Join(dir, levelFile(hash))
		if holdsLevel(path, hash) {
			fmt.Fprintln(stdout, path, "is up to date")
			continue
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, packs[hash], 0o666); err != nil {
			return err
		}
		fmt.Fprintln(stdout, "Wrote", path)
	}
	return nil
}

// removeStaleLevels knows its own files by their content, which has the hash in their name. Unity's .meta goes with each.
func removeStaleLevels(packs wire.Packs, dir string, stdout io.Writer) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return ignoreMissing(err)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		hash, named := hashInName(entry.Name())
		if !named || packs[hash] != nil || !holdsLevel(path, hash) {
			continue
		}
		if err := errors.Join(os.Remove(path), ignoreMissing(os.Remove(path+".meta"))); err != nil {
			return err
		}
		fmt.Fprintln(stdout, "Removed", path)
	}
	return nil
}

func levelFile(hash level.Hash) string { return hash.String() + levelExtension }

func hashInName(name string) (hash level.Hash, ok bool) {
	digits, _ := hex.DecodeString(strings.TrimSuffix(name, levelExtension)) // the comparison tells
	copy(hash[:], digits)
	return hash, name == levelFile(hash)
}

func holdsLevel(path string, hash level.Hash) bool {
	packed, err := os.ReadFile(path)
	if err == nil {
		_, err = wire.Unpack(packed, hash)
	}
	return err == nil
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
