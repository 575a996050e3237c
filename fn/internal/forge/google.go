package forge

import "strings"

// JSONKeyUser is the username with which Google's registries take a service account's key as the password.
const JSONKeyUser = "_json_key"

// googleRegistry is Artifact Registry, and Container Registry before it.
var googleRegistry = &Forge{
	recognize: func(_, host string) bool {
		return strings.HasSuffix(host, ".pkg.dev") || strings.HasSuffix("."+host, ".gcr.io")
	},
	usernames: []UsernameRule{
		{Prefix: "{", Name: JSONKeyUser},
		// These are how a key starts in base64, with and without its layout.
		{Prefix: "ewo", Name: JSONKeyUser + "_base64"},
		{Prefix: "eyJ0eXBl", Name: JSONKeyUser + "_base64"},
		{Name: "oauth2accesstoken"},
	},
}
