package main

import (
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// minLogSize is far below any useful limit: a smaller one is a slip of the unit.
const minLogSize = 1e5

var sizeUnits = map[string]float64{
	"b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
}

func parseSize(text string) (int64, error) {
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	unit, known := sizeUnits[strings.ToLower(text[len(digits):])]
	if err != nil || !known {
		return 0, errors.New("write a number and a unit, such as 500MB or 2GiB")
	}
	if size := number * unit; size >= minLogSize && size <= 1e18 {
		return int64(size), nil
	}
	return 0, errors.New("it must be from 100kB to 1000000TB")
}

// parseAge adds days to Go's durations.
func parseAge(text string) (time.Duration, error) {
	scale := time.Duration(1)
	if days, ok := strings.CutSuffix(text, "d"); ok && !strings.ContainsFunc(days, unicode.IsLetter) {
		text, scale = days+"h", 24
	}
	age, err := time.ParseDuration(text)
	if err != nil || age <= 0 || age*scale/scale != age {
		return 0, errors.New("write a time above zero, such as 90m, 12h or 30d")
	}
	return age * scale, nil
}
