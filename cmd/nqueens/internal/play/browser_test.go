//go:build browser

package play

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// A browser is one tab of Chromium, driven by the DevTools protocol over a pair of pipes.
type browser struct {
	*testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
}

type fields = map[string]any

func newBrowser(t *testing.T) *browser {
	theirIn, commands, _ := os.Pipe()
	replies, theirOut, _ := os.Pipe()
	profile, _ := os.MkdirTemp("", "chromium") // t.TempDir would fail on what dying children still write
	cmd := exec.Command("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--remote-debugging-pipe",
		"--no-proxy-server", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir="+profile)
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = os.RemoveAll(profile)
	})
	_ = replies.SetReadDeadline(time.Now().Add(3 * time.Minute))
	b := &browser{T: t, commands: commands, replies: bufio.NewReader(replies)}
	tab := b.call("Target.createTarget", fields{"url": "about:blank"})
	b.session = b.call("Target.attachToTarget", fields{"targetId": tab.TargetID, "flatten": true}).SessionID
	return b
}

// A result has the fields of all the methods that we call.
type result struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value any }
}

func (b *browser) call(method string, params fields) result {
	b.Helper()
	b.lastID++
	message, _ := json.Marshal(fields{"id": b.lastID, "sessionId": b.session, "method": method, "params": params})
	_, _ = b.commands.Write(append(message, 0))
	for {
		var reply struct {
			ID     int
			Result result
			Error  any
		}
		text, err := b.replies.ReadBytes(0)
		if err != nil || json.Unmarshal(text[:len(text)-1], &reply) != nil || reply.Error != nil && method != "Runtime.evaluate" {
			b.Fatalf("%s: %v %s", method, err, text)
		} else if reply.ID == b.lastID {
			return reply.Result
		}
	}
}

// value evaluates JavaScript, in which $ finds an element, count counts them and square(i) is one of the board.
func (b *browser) value(expression string) any {
	const helpers = `const $ = s => document.querySelector(s), count = s => document.querySelectorAll(s).length,
		square = i => document.querySelectorAll("#board .square")[i], says = (s, text) => $(s).textContent.includes(text);`
	return b.call("Runtime.evaluate", fields{"expression": "{" + helpers + expression + "}", "returnByValue": true}).Result.Value
}

// await waits for all the conditions to hold.
func (b *browser) await(conditions ...string) {
	b.Helper()
	for deadline := time.Now().Add(30 * time.Second); b.value(strings.Join(conditions, " && ")) != true; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("never held: %q\nThe page says: %v", conditions, b.value(`location.search + $("#side").innerText`))
		}
	}
}

func (b *browser) open(address string, width, height int) {
	b.Helper()
	b.value(`window.old = true`)
	b.call("Emulation.setDeviceMetricsOverride", fields{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
	b.call("Page.navigate", fields{"url": address})
	b.await(`!window.old`, `count("#method option") > 1`)
}

func (b *browser) click(element string) {
	b.Helper()
	centre, _ := b.value(fmt.Sprintf(`%s.scrollIntoView({block: "nearest"}); const r = %[1]s.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2]`, element)).([]any)
	if centre == nil {
		b.Fatalf("there is no %s", element)
	}
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", fields{"type": kind, "x": centre[0], "y": centre[1], "button": "left", "clickCount": 1})
	}
}

func (b *browser) press(keys ...string) {
	for _, key := range keys {
		event := fields{"type": "keyDown", "key": key}
		switch key {
		case "Enter":
			event["text"], event["windowsVirtualKeyCode"] = "\r", 13
		case "Tab":
			event["windowsVirtualKeyCode"] = 9
		}
		b.call("Input.dispatchKeyEvent", event)
		b.call("Input.dispatchKeyEvent", fields{"type": "keyUp", "key": key})
	}
}

// photograph saves a screenshot in the folder that SCREENSHOTS names, if any.
func (b *browser) photograph(name string) {
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		if err := os.WriteFile(folder+"/"+name+".png", b.call("Page.captureScreenshot", fields{}).Data, 0o644); err != nil {
			b.Error(err)
		}
	}
}
