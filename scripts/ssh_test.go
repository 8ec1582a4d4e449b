//go:build unix

package scripts

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// check-ssh.sh tests the rest of ssh-count.sh, with real servers.

func parseHosts(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "hosts")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := bash(t, "-c", `source ssh/hostfile.sh && parse_hosts "$0"`, path).CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v, %s", text, err, output)
	}
	return string(output)
}

func TestHostsAreReadAsPeopleSaveThem(t *testing.T) {
	const want = "ash ash - -\nme_at_10.0.0.7_port_2222 me@10.0.0.7 2222 16\nthis-machine : - -\n"
	for _, text := range []string{
		"ash\n16/me@10.0.0.7:2222\n:\n",
		"\ufeffash\r\n\r\n16/me@10.0.0.7:2222\r\n:",
		"# rented, today\r\tash  # the first\r@big/16/me@10.0.0.7:2222, :\r4/ash\r",
	} {
		if got := parseHosts(t, text); got != want {
			t.Errorf("%q is read as %q", text, got)
		}
	}
}

func TestOptionsThatTheScriptChoosesAreRefusedAtOnce(t *testing.T) {
	folder := t.TempDir()
	hosts, link := filepath.Join(folder, "hosts"), filepath.Join(folder, "link")
	script, err := filepath.Abs("ssh-count.sh")
	if err := cmp.Or(err, os.Symlink(script, link), os.WriteFile(hosts, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	for options, refused := range map[string]bool{
		"--tuning=alternative": true, "--shard x": true, "--checkpoint x": true, "--skip x": true, "--skip-confirmed x": true,
		"-t 2 --check": true, "--unique -t 2": true, "--checkpoint-every 5s": true, "--half-turn count": true, "--record 1": true,
		"--symmetric half": true, "--memory 1GiB": false, "--kernel go": false,
	} {
		output, err := bash(t, append([]string{link, "8", hosts, folder}, strings.Fields(options)...)...).CombinedOutput()
		if want := map[bool]string{true: "does not apply", false: "lists no host"}[refused]; err == nil || !strings.Contains(string(output), want) {
			t.Errorf("%s: %v, %s", options, err, output)
		}
	}
}

func TestHostsThatAShellOrSshCouldMisreadAreRefused(t *testing.T) {
	lines := []string{"ssh -p 22 ash", "-oProxyCommand=x", "me@-x", "0/ash", "ash:", "ash:x", "..", "../ash", "a/b", "a@b@c", "é", "a\x00b"}
	for _, sign := range " \t;&|$`'\"\\<>(){}[]*?!~=%#" {
		lines = append(lines, "a"+string(sign)+"b")
	}
	got := strings.Split(strings.TrimSpace(parseHosts(t, strings.Join(lines, "\n"))), "\n")
	if len(got) != len(lines) {
		t.Fatalf("%d lines gave %q", len(lines), got)
	}
	for i, line := range got {
		if !strings.HasPrefix(line, "! ") {
			t.Errorf("%q is read as %q", lines[i], line)
		}
	}
}
