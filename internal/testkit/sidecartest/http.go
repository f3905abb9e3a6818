package sidecartest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// errRange is the one refusal that an honest client can meet, when an allocation comes between its read and its write.
var errRange = errors.New("the count would leave its range")

// states holds what each request leads to. The real GameServer passes through RequestReady on its way to Ready.
var states = map[string]string{"POST /ready": "Ready", "POST /allocate": "Allocated", "POST /shutdown": "Shutdown"}

func (s *Sidecar) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route, fault := r.Method+" "+r.URL.Path, None
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	s.mu.Lock()
	s.calls[route]++
	if s.fault != nil {
		fault = s.fault(route)
	}
	s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch {
	case fault == Hang:
		<-r.Context().Done()
	case fault == Refuse:
		refuse(w, http.StatusServiceUnavailable, 14, "unavailable")
	case route == "GET /watch/gameserver":
		s.watch(w, r)
	default:
		answer, err := s.answer(route, r.Header.Get("Content-Type"), body)
		if err != nil && !errors.Is(err, errRange) {
			s.fail("the sidecar got %s %s: %v", route, body, err)
		}
		if fault == LoseAnswer {
			panic(http.ErrAbortHandler)
		}
		if err != nil {
			refuse(w, http.StatusInternalServerError, 2, err.Error())
			return
		}
		_ = json.NewEncoder(w).Encode(answer)
	}
}

// refuse answers with a gRPC status.
func refuse(w http.ResponseWriter, status, code int, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"code": code, "message": message, "details": []any{}})
}

func (s *Sidecar) watch(w http.ResponseWriter, r *http.Request) {
	lines := json.NewEncoder(w)
	for began := s.restarts.Load(); ; {
		g, changed := s.Get()
		if s.restarts.Load() != began {
			_ = lines.Encode(object{"error": object{"code": 14, "message": "restarting"}})
			return
		}
		_ = lines.Encode(object{"result": g.encode()})
		_ = http.NewResponseController(w).Flush()
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

func (s *Sidecar) answer(route, contentType string, body []byte) (object, error) {
	var fields map[string]string // so a number that is not in a string is an error
	method, path, _ := strings.Cut(route, " ")
	if method != http.MethodGet {
		if err := json.Unmarshal(body, &fields); err != nil || fields == nil || contentType != "application/json" {
			return nil, errors.New("the body must be a JSON object of strings")
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.flush()
	name, isCounter := strings.CutPrefix(path, "/v1beta1/counters/")
	switch {
	case route == "GET /gameserver":
		return s.stored.encode(), nil
	case route == "POST /health" && len(fields) == 0:
	case states[route] != "" && len(fields) == 0:
		s.queued.state = states[route]
	case route == "PUT /metadata/label" && len(fields) == 2 && fields["key"] != "" && fields["value"] != "":
		s.queued.labels["agones.dev/sdk-"+fields["key"]] = fields["value"]
	case isCounter && (method == http.MethodGet || method == http.MethodPatch && len(fields) == 1):
		return s.counter(name, fields)
	default:
		return nil, errors.New("no such call")
	}
	return object{}, nil
}

// counter queues the change in fields, if any, and returns the counter as it will be.
func (s *Sidecar) counter(name string, fields map[string]string) (object, error) {
	stored, ok := s.stored.Counters[name]
	if !ok {
		return nil, errors.New("no such counter")
	}
	write := s.queued.counters[name]
	for field, text := range fields {
		n, err := strconv.Atoi(text)
		switch {
		case err != nil:
			return nil, err
		case field == "capacity" && n >= 0:
			write.capacity = &n
		case field == "count":
			write.count, write.diff = &n, 0
		case field == "countDiff" && n != 0:
			write.diff += n
		default:
			return nil, fmt.Errorf("%s cannot be %d", field, n)
		}
		if c := write.onto(stored); field != "capacity" && c != c.clamped() {
			return nil, errRange
		}
		s.queued.counters[name] = write
	}
	answer := write.onto(stored).clamped().encode()
	answer["name"] = name
	return answer, nil
}
