// The engine's options that the page treats apart from the others.

export const LIFETIME = "ave-lifetime-cold-threshold";
export const DENSITY = "lifetime-access-density-cold-threshold";
export const ACCESS_BUDGET = "access-budget";
export const LIVE = "live";
export const PREFER_CODE = "prefer-code";
export const BEST_PLAN = "best-plan";
