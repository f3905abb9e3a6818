package codec

import (
	"fmt"
	"reflect"
)

// Diff names the first exported field in which two values of one type differ,
// with both its values. It returns "" if there is none.
func Diff(got, want any) string { return diff(reflect.ValueOf(got), reflect.ValueOf(want)) }

// diff builds the path on its way back, so that equal values cost no text.
func diff(got, want reflect.Value) string {
	switch kind := got.Kind(); {
	case kind == reflect.Pointer:
		return diff(got.Elem(), want.Elem())
	case kind == reflect.Struct:
		for i := range got.NumField() {
			if !got.Field(i).CanInterface() {
				continue
			}
			if d := diff(got.Field(i), want.Field(i)); d != "" {
				return "." + got.Type().Field(i).Name + d
			}
		}
	case kind != reflect.Slice && kind != reflect.Array:
		if !got.Equal(want) {
			return fmt.Sprintf(" is %v, not %v", got, want)
		}
	case got.Len() != want.Len():
		return fmt.Sprintf(" has %d entries, not %d", got.Len(), want.Len())
	default:
		for i := range got.Len() {
			if d := diff(got.Index(i), want.Index(i)); d != "" {
				return fmt.Sprintf("[%d]%s", i, d)
			}
		}
	}
	return ""
}
