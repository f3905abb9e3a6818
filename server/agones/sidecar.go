package agones

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

const (
	callTimeout = 2 * time.Second
	// maxAnswer is above the 256 KiB that Kubernetes allows an object's annotations.
	maxAnswer = 1 << 20
)

// The states of a GameServer that matter here.
const (
	stateReady     = "Ready"
	stateAllocated = "Allocated"
)

// gameServer is what we read of the sidecar's GameServer. Its 64-bit numbers come as strings.
type gameServer struct {
	Meta struct {
		Name        string            `json:"name"`
		Deleted     int64             `json:"deletion_timestamp,string"`
		Labels      map[string]string `json:"labels"`
		Annotations map[string]string `json:"annotations"`
	} `json:"object_meta"`
	Status struct {
		State    string             `json:"state"`
		Counters map[string]counter `json:"counters"`
	} `json:"status"`
}

type counter struct {
	Count    int `json:"count,string"`
	Capacity int `json:"capacity,string"`
}

// starting reports whether Agones has yet to hear that the server is ready.
func (g *gameServer) starting() bool {
	return slices.Contains([]string{"PortAllocation", "Creating", "Starting", "Scheduled"}, g.Status.State)
}

// ending reports whether Agones is done with the server. There is no way back.
func (g *gameServer) ending() bool {
	return g.Meta.Deleted != 0 || g.Status.State == "Shutdown" || g.Status.State == "Unhealthy"
}

// sidecar makes single calls to the REST API. The sidecar answers a change at once and writes it to Kubernetes later.
type sidecar struct {
	url    string
	client *http.Client
}

type fields map[string]string

// open returns the body of a successful answer.
func (s *sidecar) open(ctx context.Context, method, path string, body fields) (io.ReadCloser, error) {
	var content []byte
	if body != nil {
		content, _ = json.Marshal(body) // strings always encode
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	answer, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	if answer.StatusCode != http.StatusOK {
		defer answer.Body.Close()
		text, _ := io.ReadAll(io.LimitReader(answer.Body, 300))
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, answer.Status, bytes.TrimSpace(text))
	}
	return answer.Body, nil
}

func (s *sidecar) call(ctx context.Context, method, path string, body fields, result any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	answer, err := s.open(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer answer.Close()
	text, err := io.ReadAll(io.LimitReader(answer, maxAnswer))
	if err == nil && result != nil {
		err = json.Unmarshal(text, result)
	}
	if err != nil {
		return fmt.Errorf("%s %s: %w", method, path, err)
	}
	return nil
}

// post makes a call that takes and returns nothing.
func (s *sidecar) post(ctx context.Context, path string) error {
	return s.call(ctx, http.MethodPost, path, fields{}, nil)
}

// updateCounter sends one of count, capacity and countDiff.
func (s *sidecar) updateCounter(ctx context.Context, name, field string, value int) error {
	return s.call(ctx, http.MethodPatch, "/v1beta1/counters/"+name, fields{field: fmt.Sprint(value)}, nil)
}

// watch calls changed at once, then after each change to the GameServer, until the stream breaks.
func (s *sidecar) watch(ctx context.Context, changed func()) error {
	stream, err := s.open(ctx, http.MethodGet, "/watch/gameserver", nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	return readWatch(stream, changed)
}

// readWatch takes one JSON object a line. It always ends with an error.
func readWatch(stream io.Reader, changed func()) error {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxAnswer)
	for lines.Scan() {
		var event struct{ Result *gameServer }
		if err := json.Unmarshal(lines.Bytes(), &event); err != nil || event.Result == nil {
			return fmt.Errorf("the watch sent %.300q", lines.Bytes())
		}
		changed()
	}
	return errors.Join(errors.New("the watch ended"), lines.Err())
}
