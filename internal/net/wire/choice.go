package wire

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// SendChoose asks for a player of that unit, or for a change to it. Each gets one choice in answer.
func SendChoose(s Sender, unit string) error { return s.Send(idChoose, []byte(unit)) }

// IsChoose reports whether a Mirror message id is that of [SendChoose].
func IsChoose(id uint16) bool { return id == idChoose }

// ParseChoose returns the unit that a client asks for.
func ParseChoose(body []byte) (unit string, err error) {
	if len(body) > maxName || !utf8.Valid(body) {
		return "", fmt.Errorf("a unit's name is at most %d bytes of UTF-8", maxName)
	}
	return string(body), nil
}

// SendChoice answers a client's choice of unit. A nil refusal grants it.
func SendChoice(s Sender, refusal error) error {
	if refusal == nil {
		return s.Send(idChoice, nil)
	}
	return s.Send(idChoice, clip(refusal.Error()))
}

// IsChoice reports whether a Mirror message id is that of [SendChoice].
func IsChoice(id uint16) bool { return id == idChoice }

// ParseChoice returns the server's refusal, or nil.
func ParseChoice(body []byte) (refusal error) {
	if len(body) == 0 {
		return nil
	}
	return errors.New(textOf(body))
}

func clip(text string) []byte { return []byte(text[:min(len(text), maxText)]) }

// textOf reads what clip wrote, which may end within a character.
func textOf(body []byte) string {
	return strings.ToValidUTF8(string(body[:min(len(body), maxText)]), "")
}
