package htpasswd

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/memo"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const (
	hashLength = 60
	// A hash of cost 4 takes about this long, and each step doubles it.
	cheapestHash = 1500 * time.Microsecond
	// lineCost is the time for a user whose hash is known.
	lineCost = 3 * time.Microsecond
)

// hashes has the hash to write for a password, given the one that is observed. It is what makes a
// settled call free of bcrypt, and lets a retry go on where the last call stopped.
var hashes = memo.New[string](32 << 20)

// A hasher makes one file.
type hasher struct {
	meter *budget.Meter
	// owner keeps two Secrets from showing, by equal hashes, that they have the same password.
	owner string
	cost  int
}

type file struct {
	lines lines
	// unfinished is true if some hash waits for the slow lane, and lacksUsers if some user has no
	// line at all for that reason.
	unfinished, lacksUsers bool
}

// file has a line for each user of the available sources, and the old lines of those
// that are awaited.
func (h hasher) file(sources []credential.UserSource, old lines) file {
	oldHashes := make(map[string]string, len(old))
	for _, l := range old {
		oldHashes[l.name] = l.hash
	}
	var f file
	isListed := make(map[string]bool, len(old))
	// New users go first, so that a restart cannot starve them.
	for _, wantKnown := range []bool{false, true} {
		for user, tag := range availableUsers(sources) {
			before, isKnown := oldHashes[user.Name.Reveal()]
			if isKnown != wantKnown {
				continue
			}
			hash, done := h.hash(user, before)
			isListed[user.Name.Reveal()] = true
			f.unfinished, f.lacksUsers = f.unfinished || !done, f.lacksUsers || hash == ""
			if hash != "" {
				f.lines = append(f.lines, line{name: user.Name.Reveal(), hash: hash, source: tag})
			}
		}
	}
	f.lines = append(f.lines, slices.DeleteFunc(old.awaited(sources), func(l line) bool { return isListed[l.name] })...)
	slices.SortFunc(f.lines, func(a, b line) int { return strings.Compare(a.name, b.name) })
	return f
}

func availableUsers(sources []credential.UserSource) iter.Seq2[credential.User, sourceTag] {
	return func(yield func(credential.User, sourceTag) bool) {
		for _, s := range sources {
			if s.Unavailable != nil {
				continue
			}
			tag := tagOf(s)
			for _, user := range s.Users {
				if !yield(user, tag) {
					return
				}
			}
		}
	}
}

// hash returns the observed hash while it verifies, and else a new one. Until that is
// known, it returns the observed one.
func (h hasher) hash(user credential.User, observed string) (hash string, done bool) {
	h.meter.Spend(budget.Entries, 1, lineCost)
	if ready, isHash := hashIn(user); isHash {
		return ready, true
	}
	// Go's comparison takes junk after a hash, and any cost.
	observedCost, err := bcrypt.Cost([]byte(observed))
	if err != nil || len(observed) != hashLength || observedCost > v1alpha1.MaxBcryptCost {
		observed, observedCost = "", bcrypt.MinCost
	}
	work := cheapestHash<<(observedCost-bcrypt.MinCost) + cheapestHash<<(h.cost-bcrypt.MinCost)
	hash, done = budget.Remember(h.meter, hashes, h.keyOf(user, observed), work,
		func() (string, int) { return h.verifiedOrNew(user, observed), hashLength })
	return cmp.Or(hash, observed), done
}

func (h hasher) keyOf(user credential.User, observed string) memo.Key {
	return memo.KeyOf(h.owner, user.Name.Reveal(), user.Password.Reveal(), observed, strconv.Itoa(h.cost))
}

func (h hasher) verifiedOrNew(user credential.User, observed string) string {
	password := []byte(user.Password.Reveal())
	if bcrypt.CompareHashAndPassword([]byte(observed), password) == nil {
		return strings.Clone(observed)
	}
	// The password's length and the cost have been checked, so this cannot fail.
	fresh, _ := bcrypt.GenerateFromPassword(password, h.cost)
	// It is observed next, and then needs no check.
	hashes.Put(h.keyOf(user, string(fresh)), string(fresh), hashLength)
	return string(fresh)
}
