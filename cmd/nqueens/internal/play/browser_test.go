//go:build browser

package play

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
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
	screen   screen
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
	b.resize(desktop)
	b.call("Page.enable", fields{})
	b.call("Page.addScriptToEvaluateOnNewDocument", fields{"source": `
		for (const kind of ["error", "unhandledrejection"]) addEventListener(kind, e => window.thrown = String(e.message ?? e.reason));
		Math.random = () => 1 / 2 ** 31; // which makes each seed 1`})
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

// value evaluates JavaScript, in which $ finds an element, count counts them, square(i) is one of the board,
// and squares lists the numbers of those that match a selector.
func (b *browser) value(expression string) any {
	const helpers = `const $ = s => document.querySelector(s), count = s => document.querySelectorAll(s).length,
		square = i => document.querySelectorAll("#board .square")[i], says = (s, text) => $(s).textContent.includes(text),
		squares = s => [...document.querySelectorAll("#board .square")].flatMap((e, i) => e.matches(s) ? [i] : []).join(" ");`
	return b.call("Runtime.evaluate", fields{"expression": "{" + helpers + expression + "}", "returnByValue": true}).Result.Value
}

// await waits for all the conditions to hold, on a page whose scripts have thrown no error.
func (b *browser) await(conditions ...string) {
	b.Helper()
	conditions = append(conditions, `!window.thrown`)
	for deadline := time.Now().Add(30 * time.Second); b.value(strings.Join(conditions, " && ")) != true; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("never held: %q\nThe page says: %v", conditions, b.value(`[window.thrown, location.search, $("#side").innerText.replace(/.* × .*\n/g, "")].join("\n")`))
		}
	}
}

// A screen is the size of a page, in CSS pixels.
type screen struct{ width, height int }

var (
	desktop       = screen{1100, 680}
	phone         = screen{360, 640}
	phoneSideways = screen{660, 340}
	tablet        = screen{768, 1024}
)

func (b *browser) resize(s screen) {
	b.screen = s
	b.call("Emulation.setDeviceMetricsOverride", fields{"width": s.width, "height": s.height, "deviceScaleFactor": 1, "mobile": false})
}

func (b *browser) open(address string) {
	b.Helper()
	b.value(`window.old = true`)
	b.call("Page.navigate", fields{"url": address})
	b.await(`!window.old`, `count("#method option") > 1`)
}

// pick chooses an option of a list with the arrow keys.
func (b *browser) pick(list, value string) {
	b.Helper()
	down, _ := b.value(fmt.Sprintf(`const list = $(%q); list.focus(); [...list.options].findIndex(o => o.value === %q) - list.selectedIndex`, list, value)).(float64)
	b.press(slices.Repeat([]string{"ArrowDown"}, max(int(down), 0))...)
	b.press(slices.Repeat([]string{"ArrowUp"}, max(-int(down), 0))...)
	b.await(fmt.Sprintf(`$(%q).value === %q`, list, value))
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

// keyCodes has the keys that the browser itself acts on.
var keyCodes = map[string]int{"Tab": 9, "Enter": 13, "End": 35, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

func (b *browser) press(keys ...string) {
	for _, key := range keys {
		event := fields{"type": "keyDown", "key": key, "windowsVirtualKeyCode": keyCodes[key]}
		if key == "Enter" {
			event["text"] = "\r"
		} else if len(key) == 1 {
			event["text"] = key
		}
		b.call("Input.dispatchKeyEvent", event)
		b.call("Input.dispatchKeyEvent", fields{"type": "keyUp", "key": key})
	}
}

// hold sends the repeats of a key that stays down.
func (b *browser) hold(key string, repeats int) {
	for range repeats {
		b.call("Input.dispatchKeyEvent", fields{"type": "keyDown", "key": key, "windowsVirtualKeyCode": keyCodes[key], "autoRepeat": true})
	}
	b.call("Input.dispatchKeyEvent", fields{"type": "keyUp", "key": key})
}

// delayAnswers keeps the page's questions waiting until release is called.
func (b *browser) delayAnswers() (release func()) {
	b.value(`const real = fetch, gate = new Promise(open => window.release = open); window.fetch = (...request) => gate.then(() => real(...request))`)
	return func() { b.value(`release()`) }
}

func (b *browser) prefer(colours string) {
	b.call("Emulation.setEmulatedMedia", fields{"features": []fields{{"name": "prefers-color-scheme", "value": colours}}})
}

// photograph saves screenshots at two widths, dark and light, in the folder that SCREENSHOTS names, if any.
func (b *browser) photograph(name string) {
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		return
	}
	defer b.resize(b.screen)
	for _, s := range []screen{phone, desktop} {
		b.resize(s)
		for _, colours := range []string{"dark", "light"} {
			b.prefer(colours)
			b.value(`scrollTo(0, 0)`)
			path := fmt.Sprintf("%s/%s-%d-%s.png", folder, name, s.width, colours)
			if err := os.WriteFile(path, b.call("Page.captureScreenshot", fields{}).Data, 0o644); err != nil {
				b.Error(err)
			}
		}
	}
}
