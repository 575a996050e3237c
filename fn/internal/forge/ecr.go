package forge

import "strings"

// ecr is Amazon's container registry.
var ecr = &Forge{
	recognize: func(label, host string) bool {
		return strings.HasPrefix(label, "ecr") && strings.Contains(host, ".amazonaws.com") ||
			label == "dkr-ecr" || host == "public.ecr.aws"
	},
	usernames: []UsernameRule{{Name: "AWS"}},
}
