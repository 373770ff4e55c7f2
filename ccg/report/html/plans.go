package html

import (
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// plans sets LLVM's plan beside the best one.
func (w *htmlWriter) plans() markup {
	if w.Plans == nil {
		return ""
	}
	return w.fill("plans", holes{"verdict": w.Plans.Verdict, "rows": each(w.Plans.Rows(), func(plan view.NamedPlan) markup {
		o := view.OutcomesOf(plan.Totals)
		return w.fill("plan", holes{
			"name": plan.Name, "bar": w.bar(sharesOf(plan.Totals)), "hinted": w.cell(o.Hinted), "share": w.Share(o.Hinted, o.Cold),
			"wrong": w.cell(o.Wrong), "clones": wording.Number(plan.FunctionClones),
		})
	})})
}
