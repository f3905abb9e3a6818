package admin_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

// A matchmaker opens a room. A real program gives the handler to an http.Server, and reads the token from a file.
func Example() {
	game, err := ruleset.Load(arena.Files)
	if err != nil {
		log.Fatal(err)
	}
	srv, err := server.New(server.Config{Game: game})
	if err != nil {
		log.Fatal(err)
	}
	defer srv.Close()
	handler := admin.Handler(srv, admin.Options{Token: "a-long-random-token"})

	for _, token := range []string{"a-guess", "a-long-random-token"} {
		request := httptest.NewRequest(http.MethodPost, "/api/rooms", strings.NewReader(`{"name": "match-1"}`))
		request.Header.Set("Authorization", "Bearer "+token)
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, request)
		fmt.Println(answer.Code, srv.Status().Rooms)
	}
	// Output:
	// 401 0
	// 201 1
}
