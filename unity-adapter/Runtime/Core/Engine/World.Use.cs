#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private UseDef? UseOf(Entity e) => Rules.Units[e.Unit].Use;

        /// <summary>Tests whether e is of the side, and as alive or dead, as an ability wants.</summary>
        private bool FitsTarget(in Scope s, Targeting want, Entity e)
        {
            if (e.Book.Bodiless || !s.Relates(e, want.Filter)) return false;
            if (!want.Usable) return Scope.Alive(e, want.Filter);
            return UseOf(e) is UseDef use && s.Relates(e, use.Filter) && Scope.Alive(e, use.Filter);
        }

        /// <summary>Tests the requirement of a thing that offers a use.</summary>
        private Reason CheckUse(in Scope s, Entity e)
        {
            Requirement q = UseOf(e)!.Filter.Require;
            return e.Meets(q) ? CheckCondition(q.When, s, e, Reason.TargetTags) : Reason.TargetTags;
        }

        private void Use(in Scope s, Entity e)
        {
            if (UseOf(e) is UseDef use) Branch(s, use.Actions, e);
        }

        private bool DoubtsUse(in Scope s, Entity e, Grade least)
        {
            if (!(UseOf(e) is UseDef use)) return false;
            Requirement q = use.Filter.Require;
            return DoubtsRequirement(e, q, least) || DoubtsCondition(q.When, s, e, least);
        }
    }
}
