package main

import (
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server/auth"
)

const defaultTicketLifetime = time.Minute

var ticketCommand = cli.Command{
	Name:    "ticket",
	Summary: "issue a join ticket, or make a key for them",
	Details: `Prints a ticket that lets one player join once, on a server with --login tickets.
The key is an Ed25519 key in PEM, or a shared secret of at least 32 bytes. In place
of its file, it may be in the variable GASMIRROR_TICKET_KEY.

Example: gasmirror ticket --new-key ticket.key
         gasmirror serve --login tickets --ticket-key-file ticket.key.pub
         gasmirror ticket --ticket-key-file ticket.key --player 42 --room duel`,
	Define: func(flags *flag.FlagSet) cli.Action {
		var signer ticketFlags
		var who auth.Identity
		signer.define(flags)
		flags.StringVar(&who.Player, "player", "", "the player's `ID`, the same at each login (required)")
		flags.StringVar(&who.Name, "name", "", "the player's `NAME` in ability logs and the inspector")
		flags.StringVar(&who.Room, "room", "", "the `ROOM` to join; without it, the client chooses")
		flags.StringVar(&who.Team, "team", "", "the `TEAM` to join; without it, the client chooses")
		flags.StringVar(&who.Unit, "unit", "", "the `UNIT` to play; without it, the client chooses")
		lifetime := flags.Duration("lifetime", defaultTicketLifetime, "the `TIME` until it expires")
		newKey := flags.String("new-key", "", "write a private key to `FILE`, and its public key to FILE.pub")
		return func(_ context.Context, _ cli.Operands, stdout, _ io.Writer) error {
			switch {
			case *newKey != "" && flags.NFlag() > 1:
				return cli.Usagef("--new-key goes with no other flag")
			case *newKey != "":
				return writeKeys(*newKey, stdout)
			case who.Player == "":
				return cli.Usagef("--player is missing")
			case *lifetime < time.Second || *lifetime > auth.MaxTicketLifetime:
				return cli.Usagef("--lifetime must be from 1s to %v", auth.MaxTicketLifetime)
			}
			key, err := signer.readKey()
			if err != nil {
				return err
			}
			ticket, err := key.Sign(auth.Ticket{Identity: who, Audience: signer.audience, Expires: time.Now().Add(*lifetime)})
			if err == nil {
				_, err = fmt.Fprintln(stdout, ticket)
			}
			return err
		}
	},
}

// ticketFlags are those of every command that signs or checks tickets.
type ticketFlags struct {
	keySource secret
	audience  string
}

func (f *ticketFlags) define(flags *flag.FlagSet) {
	f.keySource.define(flags, "ticket-key", "the `FILE` with the tickets' key")
	flags.StringVar(&f.audience, "ticket-audience", "", "the `NAME` by which tickets know the server")
}

func (f *ticketFlags) readKey() (*auth.Key, error) {
	text, err := f.keySource.read()
	if err != nil {
		return nil, err
	}
	if text == "" {
		return nil, cli.Usagef("tickets need a key, in --ticket-key-file or %s; 'gasmirror ticket --new-key FILE' makes one",
			f.keySource.Variable())
	}
	key, err := auth.ParseKey([]byte(text))
	if err != nil {
		return nil, cli.Usagef("the ticket key: %w", err)
	}
	return key, nil
}

// writeKeys writes both files or neither.
func writeKeys(path string, stdout io.Writer) error {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	privateDER, privateErr := x509.MarshalPKCS8PrivateKey(private)
	publicDER, publicErr := x509.MarshalPKIXPublicKey(public)
	if err := errors.Join(privateErr, publicErr); err != nil {
		return err
	}
	if err := createPEM(path, 0o600, &pem.Block{Type: "PRIVATE KEY", Bytes: privateDER}); err != nil {
		return err
	}
	if err := createPEM(path+".pub", 0o644, &pem.Block{Type: "PUBLIC KEY", Bytes: publicDER}); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	_, err = fmt.Fprintf(stdout, "Wrote %s, which signs tickets: keep it secret\nWrote %[1]s.pub, which checks them: give it to servers\n", path)
	return err
}

// createPEM never overwrites a file.
func createPEM(path string, mode os.FileMode, block *pem.Block) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err := errors.Join(pem.Encode(file, block), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
