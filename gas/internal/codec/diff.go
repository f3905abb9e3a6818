package codec

import (
	"fmt"
	"reflect"
)

// Diff names the first exported field in which two values of one type differ,
// with both its values. It returns "" if there is none.
func Diff(got, want any) string { return diff("", reflect.ValueOf(got), reflect.ValueOf(want)) }

func diff(path string, got, want reflect.Value) string {
	switch got.Kind() {
	case reflect.Pointer:
		return diff(path, got.Elem(), want.Elem())
	case reflect.Struct:
		for i := range got.NumField() {
			if field := got.Type().Field(i); field.IsExported() {
				if d := diff(path+"."+field.Name, got.Field(i), want.Field(i)); d != "" {
					return d
				}
			}
		}
	case reflect.Slice, reflect.Array:
		if got.Len() != want.Len() {
			return fmt.Sprintf("%s has %d entries, not %d", path, got.Len(), want.Len())
		}
		for i := range got.Len() {
			if d := diff(fmt.Sprintf("%s[%d]", path, i), got.Index(i), want.Index(i)); d != "" {
				return d
			}
		}
	default:
		if !got.Equal(want) {
			return fmt.Sprintf("%s is %v, not %v", path, got, want)
		}
	}
	return ""
}
