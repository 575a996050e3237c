package verify

import "strings"

// A trouble is why a download or a listing failed.
type trouble int

const (
	none trouble = iota
	unknown
	timedOut
	noProgram
	needsSSH
	noLogin
	wrongLogin
	notFound
	noRef
	noDirectory
	untrustedCA
	unknownHostKey
	wrongKey
	damagedKey
	redirected
	unreachable
	notGit
	serverError
	notTLS
	interrupted
)

// signs are in order: the first that the output has decides.
var signs = []struct {
	trouble trouble
	texts   []string
}{
	{noProgram, []string{"executable file not found", "git must be available", "ssh: not found", "cannot run ssh"}},
	{needsSSH, []string{"transport 'ssh' not allowed"}},
	{
		untrustedCA,
		[]string{
			"certificate verification failed",
			"ssl certificate",
			"x509:",
			"certificate subject name",
			"server verification failed",
		},
	},
	{unknownHostKey, []string{"host key verification failed"}},
	{damagedKey, []string{"error in libcrypto", "invalid format"}},
	{wrongKey, []string{"permission denied (publickey"}},
	{notTLS, []string{"gnutls_handshake", "wrong version number", "http response to https"}},
	{serverError, []string{"error: 50", "response code: 50"}},
	{notFound, []string{"is this a git repository", "could not determine hash algorithm"}},
	{
		notGit,
		[]string{"bad response code", "no source url was returned", "invalid source string", "download not supported"},
	},
	{noLogin, []string{"could not read username", "could not read password"}},
	{wrongLogin, []string{"authentication failed", "error: 401", "error: 403"}},
	{redirected, []string{"error: 301", "error: 302", "error: 307", "error: 308"}},
	{noRef, []string{"invalid ref", "couldn't find remote ref", "not found in upstream", "pathspec", "not our ref"}},
	{noDirectory, []string{`subdir "`}},
	{
		unreachable,
		[]string{
			"could not resolve",
			"failed to connect",
			"couldn't connect",
			"connection refused",
			"no such host",
			"network is unreachable",
		},
	},
	{notFound, []string{"not found", "does not appear to be a git repository"}},
}

func diagnose(output string) trouble {
	output = strings.ToLower(output)
	for _, sign := range signs {
		for _, text := range sign.texts {
			if strings.Contains(output, text) {
				return sign.trouble
			}
		}
	}
	return unknown
}

var verdicts = map[trouble]verdict{
	none: {Status: OK},
	unknown: failed("git or go-getter failed for a reason that is not known here",
		"try the address with git clone"),
	timedOut:  failed("no answer in time", "check that this machine reaches the host, or raise --timeout"),
	noProgram: unchecked("git or ssh is not installed here", "install it"),
	needsSSH: unchecked("SSH depends on the provider's pod, whose stock image has no ssh",
		"use HTTPS with a token, or give the pod ssh and a key"),
	noLogin: failed("the host asks for a login, and there is none for it",
		"add a credential whose scope covers this URL"),
	wrongLogin: failed("wrong token: the host refused the login",
		"renew the token, and check its username and permissions"),
	notFound: failed("no such repository, or none that this login may see",
		"correct the URL, or give the token access"),
	noRef:       failed("no such ref", "name a branch, tag or full commit that exists"),
	noDirectory: failed("no such directory at that ref", "correct what follows //"),
	untrustedCA: failed("untrusted CA, or a certificate for another host",
		"give the pod the CA, and pass it here with --ca-file"),
	unknownHostKey: failed("unknown host key",
		"add the host to argocd-ssh-known-hosts-cm, and pass that ConfigMap or --known-hosts"),
	wrongKey: failed("the host refused the SSH key", "register its public key with the repository"),
	damagedKey: failed("the SSH key is damaged or encrypted",
		"store the whole key, unencrypted and with LF line ends"),
	redirected: failed("the host redirects, which Argo CD does not follow",
		"write the final URL; on GitLab it ends in .git"),
	unreachable: failed("the host cannot be reached from here", "check its name and port"),
	notGit: failed("the host has no module there that can be read without git or a login",
		"correct the address; a repository's starts with git::, and only a module block's archive gets a login"),
	serverError: failed("the host answered with a server error", "try again later"),
	notTLS:      failed("the TLS handshake failed", "check that the port serves HTTPS"),
	interrupted: unchecked("the check was interrupted", ""),
}

func (t trouble) isAboutLogin() bool { return t == noLogin || t == wrongLogin || t == notFound }
