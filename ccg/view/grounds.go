package view

// Grounds has what keeps a gate from passing on a result, whatever its figures. Each is a message, or empty.
type Grounds struct {
	// IgnoredBuild is set if a build was given, and the result is only a forecast.
	IgnoredBuild string
	// GuessedThresholds is set if thresholds were fitted that the build does not prove.
	GuessedThresholds string
}

// AsCompiledOption keeps thresholds that contradict the code from matching the profile anew. A gate is about the build, and turns it on.
const AsCompiledOption = "as-compiled"
