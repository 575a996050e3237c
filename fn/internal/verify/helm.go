package verify

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// httpClient returns one with a Secret's TLS settings, or else nil and why not.
func httpClient(a argoSecret, ca string) (*http.Client, verdict) {
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: a.has("insecure")}
	if ca != "" {
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM([]byte(ca))
	}
	if a.has("tlsClientCertData") {
		pair, err := tls.X509KeyPair([]byte(a.get("tlsClientCertData")), []byte(a.get("tlsClientCertKey")))
		if err != nil {
			return nil, failed("the client certificate and its key are damaged or do not match", "store the pair again")
		}
		config.Certificates = []tls.Certificate{pair}
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableKeepAlives: true}
	return &http.Client{Transport: transport}, verdict{}
}

// readHelmIndex asks a Helm repository for its index.
func (v *verifier) readHelmIndex(ctx context.Context, a argoSecret, ca string) verdict {
	client, outcome := httpClient(a, ca)
	if client == nil {
		return outcome
	}
	ctx, cancel := context.WithTimeout(ctx, v.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimRight(a.get("url"), "/")+"/index.yaml",
		http.NoBody)
	if err != nil {
		return failed("the url is not valid", "correct it")
	}
	if a.has("password") {
		request.SetBasicAuth(a.get("username"), a.get("password"))
	}
	response, err := client.Do(request)
	switch {
	case ctx.Err() != nil:
		return verdicts[timedOut]
	case err != nil:
		return verdicts[diagnose(err.Error())]
	}
	defer func() { _ = response.Body.Close() }()
	const enough = 4096
	start, _ := io.ReadAll(io.LimitReader(response.Body, enough))
	switch code := response.StatusCode; {
	case code == http.StatusOK && !strings.Contains(string(start), "entries"):
		return failed("the host answered with something that is no Helm index, such as a sign-in page",
			"correct the URL or the login")
	case code == http.StatusOK:
		return verdicts[none]
	case code != http.StatusUnauthorized && code != http.StatusForbidden:
		return failed("the host answered "+strconv.Itoa(code)+" for index.yaml", "correct the URL")
	case a.has("password"):
		return verdicts[wrongLogin]
	}
	return verdicts[noLogin]
}
