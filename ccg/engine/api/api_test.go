package api

import (
	"reflect"
	"testing"
)

// The page reads null as an empty list, which is all that Go may then write so.
func TestNoAnswerCanBeAbsent(t *testing.T) {
	for _, r := range Requests {
		if r.Answer.Kind() == reflect.Pointer {
			t.Errorf("%s answers with %v, which may be nil; answer with an empty value instead", r.Name, r.Answer)
		}
	}
}
