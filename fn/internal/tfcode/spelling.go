package tfcode

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
)

// password matches one inside a URL.
var password = regexp.MustCompile(`(://[^:/@]*):[^/@]*@`)

// usualSpelling leaves out of a setting's value what does not say where the state is.
func usualSpelling(backendType, setting, text string) string {
	switch {
	case setting == "conn_str":
		return database(text)
	case setting == "prefix" && backendType == "gcs":
		return strings.TrimSuffix(strings.TrimLeft(text, "/"), "/")
	}
	return password.ReplaceAllString(text, "$1@")
}

// database returns the host, port and database in a connection string of either of PostgreSQL's
// forms. Text that names none of them is returned as it is.
func database(connection string) string {
	parts := url.Values{}
	if u, err := url.Parse(connection); err == nil && strings.HasPrefix(u.Scheme, "postgres") {
		parts = u.Query()
		parts.Add("host", u.Hostname())
		parts.Add("port", u.Port())
		parts.Add("dbname", strings.TrimPrefix(u.Path, "/"))
		parts.Add("user", u.User.Username())
	} else {
		for word := range strings.FieldsSeq(connection) {
			name, value, _ := strings.Cut(word, "=")
			parts.Set(name, strings.Trim(value, "'"))
		}
	}
	// With no name, the database is the user's.
	host, name := strings.ToLower(parts.Get("host")), cmp.Or(parts.Get("dbname"), parts.Get("user"))
	if host == "" && name == "" {
		return connection
	}
	return host + ":" + cmp.Or(parts.Get("port"), "5432") + "/" + name
}
