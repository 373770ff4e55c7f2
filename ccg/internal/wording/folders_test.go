package wording

import "testing"

func TestWithoutFolders(t *testing.T) {
	for text, want := range map[string]string{
		`f<(lambda at /home/Jane Doe (work)/a b.cpp:8:12)>`:                           `f<(lambda at a b.cpp:8:12)>`,
		`f<(lambda at C:\Program Files (x86)\me\a.h:1:2), (lambda at ../me/b.h:3:4)>`: `f<(lambda at a.h:1:2), (lambda at b.h:3:4)>`,
		`g<(unnamed struct at me/<x>/a.h:5:1), (anonymous union at \\host\me\b.h:6)>`: `g<(unnamed struct at a.h:5:1), (anonymous union at b.h:6)>`,
		`f<(lambda at /home/Jane Do`:                                                  `f<(lambda at …`,
		`log<Text{"/home/Jane Doe/a.cpp"}>`:                                           `log<Text{"a.cpp"}>`,
		`dropped, from /opt/me/lib.so.`:                                               `dropped, from lib.so.`,
		`operator/(a, b) and operator/=, 1/2`:                                         `operator/(a, b) and operator/=, 1/2`,
	} {
		if got := WithoutFolders(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
