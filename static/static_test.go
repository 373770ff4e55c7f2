package static

import "testing"

func TestPreloadStaysInItsBlock(t *testing.T) {
	preload := Preload{Files: []File{{Name: "</script>", Data: []byte("hi")}}, Options: map[string]any{"verify": true}}
	got, err := withPreload([]byte("<p>"+preloadTag+"</script>"), preload)
	want := "<p>" + preloadTag + `{"files":[{"name":"\u003c/script\u003e","data":"aGk="}],"options":{"verify":true}}</script>`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestPageWithoutBlockIsRefused(t *testing.T) {
	if page, err := withPreload([]byte("<p>"), Preload{}); err == nil {
		t.Errorf("got %s, want an error", page)
	}
}
