package main

import "testing"

func TestGame(t *testing.T) {
	if err := game.Test(t.Context(), ".", "--latency", "0,150ms"); err != nil {
		t.Fatal(err)
	}
}
