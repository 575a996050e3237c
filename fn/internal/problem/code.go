package problem

import (
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
)

// A Code names a kind of problem. Users match on codes, so none is renamed.
// docs/troubleshooting.md has a row for each.
type Code string

// What always stops the pipeline.
const (
	InvalidInput    Code = "InvalidInput"
	InvalidPipeline Code = "InvalidPipeline"
	TooLarge        Code = "TooLarge"
	OverBudget      Code = "OverBudget"
	DuplicateName   Code = "DuplicateName"
	TenantWritten   Code = "TenantWritten"
	NotShared       Code = "NotShared"
	ExposedInObject Code = "ExposedInObject"
	NeedsProject    Code = "NeedsProject"
	AmbientIdentity Code = "AmbientIdentity"
)

// What is wrong with one entry or resource.
const (
	InvalidReference      Code = "InvalidReference"
	InvalidValue          Code = "InvalidValue"
	InvalidURL            Code = "InvalidURL"
	InvalidModule         Code = "InvalidModule"
	LimitExceeded         Code = "LimitExceeded"
	UnknownCredential     Code = "UnknownCredential"
	NotAdmitted           Code = "NotAdmitted"
	ScopeNotStated        Code = "ScopeNotStated"
	NoCredential          Code = "NoCredential"
	AmbiguousCredential   Code = "AmbiguousCredential"
	RefRequired           Code = "RefRequired"
	BackendChange         Code = "BackendChange"
	SharedState           Code = "SharedState"
	InvalidStateName      Code = "InvalidStateName"
	ArchiveRootLost       Code = "ArchiveRootLost"
	UnsupportedConfig     Code = "UnsupportedConfig"
	EnvConflict           Code = "EnvConflict"
	WrongNamespace        Code = "WrongNamespace"
	ConflictingRepository Code = "ConflictingRepository"
	SyncOptionConflict    Code = "SyncOptionConflict"
	NameTaken             Code = "NameTaken"
)

// What something waits for.
const (
	NotFetched         Code = "NotFetched"
	AwaitedValue       Code = "AwaitedValue"
	AwaitedSecret      Code = "AwaitedSecret"
	SourceMissing      Code = "SourceMissing"
	SourceDamaged      Code = "SourceDamaged"
	UnusableCredential Code = "UnusableCredential"
	LostCredential     Code = "LostCredential"
	ConfigMissing      Code = "ConfigMissing"
	OriginalChanged    Code = "OriginalChanged"
	StateInUse         Code = "StateInUse"
	KindMissing        Code = "KindMissing"
	NotSynced          Code = "NotSynced"
	InvalidUser        Code = "InvalidUser"
	StillHashing       Code = "StillHashing"
	StillDecrypting    Code = "StillDecrypting"
)

// What is worth knowing.
const (
	Withdrawn       Code = "Withdrawn"
	NothingToDo     Code = "NothingToDo"
	Unmatched       Code = "Unmatched"
	NearMiss        Code = "NearMiss"
	OutOfScope      Code = "OutOfScope"
	NoLogin         Code = "NoLogin"
	Unused          Code = "Unused"
	TheirSecret     Code = "TheirSecret"
	UserInURL       Code = "UserInURL"
	BarePrefix      Code = "BarePrefix"
	OtherNamespace  Code = "OtherNamespace"
	NoSecret        Code = "NoSecret"
	UnusedName      Code = "UnusedName"
	UncheckedSource Code = "UncheckedSource"
	ProviderPod     Code = "ProviderPod"
	LeftoverLogin   Code = "LeftoverLogin"
	RedirectedURL   Code = "RedirectedURL"
	OtherCluster    Code = "OtherCluster"
	SharedConfig    Code = "SharedConfig"
)

var severities = bySeverity(map[Severity][]Code{
	Forbidden: {
		InvalidInput, InvalidPipeline, TooLarge, OverBudget, DuplicateName, TenantWritten, NotShared, ExposedInObject,
		NeedsProject, AmbientIdentity,
	},
	Refused: {
		InvalidReference, InvalidValue, InvalidURL, InvalidModule, LimitExceeded, UnknownCredential, NotAdmitted,
		ScopeNotStated, NoCredential, AmbiguousCredential, RefRequired, BackendChange, ArchiveRootLost,
		UnsupportedConfig, EnvConflict, WrongNamespace, ConflictingRepository, SyncOptionConflict, NameTaken,
		SharedState, InvalidStateName,
	},
	Waiting: {
		NotFetched, AwaitedValue, AwaitedSecret, SourceMissing, SourceDamaged, UnusableCredential, ConfigMissing,
		LostCredential, KindMissing, NotSynced, InvalidUser, StillHashing, StillDecrypting, OriginalChanged, StateInUse,
	},
	Note: {
		Withdrawn, NothingToDo, Unmatched, NearMiss, NoSecret, UnusedName, UncheckedSource, ProviderPod,
		LeftoverLogin, RedirectedURL, OtherCluster, OutOfScope, NoLogin, Unused, TheirSecret, UserInURL,
		BarePrefix, OtherNamespace, SharedConfig,
	},
})

// AllCodes returns every code, sorted.
func AllCodes() []Code { return sorted.Keys(severities) }

func bySeverity(lists map[Severity][]Code) map[Code]Severity {
	all := map[Code]Severity{}
	for severity, codes := range lists {
		for _, code := range codes {
			all[code] = severity
		}
	}
	return all
}
