package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/encryption"
)

// encryptionFlags say which of serve's transports speak Mirror's EncryptionTransport, and with what key.
type encryptionFlags struct {
	transports []string // by the names of their flags
	keySource  cli.Secret
	create     bool

	key *encryption.Key // what load has read or made; nil if nothing is encrypted
}

func (e *encryptionFlags) define(flags *pflag.FlagSet) {
	cli.List(flags, &e.transports, "encrypt", "encrypt these `TRANSPORTS` (default kcp,tcp if there is a key)")
	cli.Offer(flags, "encrypt", "kcp,tcp", "kcp", "tcp", "ws")
	e.keySource.Define(flags, "encryption-key", "the `FILE` with the key pair that clients pin")
	flags.BoolVar(&e.create, "new-encryption-key", false, "make --encryption-key-file if it is not there")
}

// load settles the transports and the key. addresses has each transport's, by the name of its flag.
func (e *encryptionFlags) load(addresses map[string]string) error {
	for _, name := range e.transports {
		if _, known := addresses[name]; !known {
			return cli.Usagef("--encrypt takes kcp, tcp and ws, with commas between, not %q", name)
		}
	}
	if e.create && e.keySource.Path == "" {
		return cli.Usagef("--new-encryption-key needs --encryption-key-file")
	}
	switch {
	case e.transports != nil:
	case e.hasKey():
		e.transports = []string{"kcp", "tcp"}
	default:
		return nil
	}
	e.transports = slices.DeleteFunc(e.transports, func(name string) bool { return addresses[name] == off })
	if len(e.transports) == 0 {
		return cli.Usagef("nothing would be encrypted: name a transport that is on in --encrypt, whose default is kcp,tcp")
	}
	var err error
	if e.hasKey() {
		e.key, err = e.readKey()
	} else {
		e.key, err = encryption.GenerateKey()
	}
	return err
}

func (e *encryptionFlags) hasKey() bool {
	return e.keySource.Path != "" || os.Getenv(e.keySource.Variable) != ""
}

// describe returns a line for the banner.
func (e *encryptionFlags) describe() string {
	key := "a key for this run only"
	if e.hasKey() {
		key = "the key that clients may pin"
	}
	return fmt.Sprintf("Encrypting %s with %s. Its fingerprint is %s", english.WordSeries(e.transports, "and"), key, e.key.Fingerprint())
}

func (e *encryptionFlags) readKey() (*encryption.Key, error) {
	if e.create {
		if err := createKeyFile(e.keySource.Path); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("--new-encryption-key: %w", err)
		}
	}
	text, err := e.keySource.Read()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; --new-encryption-key makes it", err)
	}
	if err != nil {
		return nil, err
	}
	key, err := encryption.ParseKey([]byte(text))
	if err != nil {
		return nil, cli.Usagef("the encryption key: %w", err)
	}
	return key, nil
}

func createKeyFile(path string) error {
	key, err := encryption.GenerateKey()
	if err != nil {
		return err
	}
	text, err := key.Marshal()
	if err != nil {
		return err
	}
	return create(path, append(text, '\n'), 0o600)
}
