package forge

// dockerHub's tokens go with their account's name.
var dockerHub = &Forge{tokenUsernames: []UsernameRule{{Prefix: "dckr_"}}}
