#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private static string TooManyValues => $"at most {Tables.MaxCallerValues} caller values can be given at once";

        public static ArgumentException OutOfBounds() => new ArgumentException($"a coordinate is more than {Vec.Limit} units from the origin");

        /// <summary>Resolves an ability's name, and takes from aim what the ability needs.</summary>
        public Request NewRequest(string ability, in Target aim)
        {
            Request r = default;
            if (ability == null || !Rules.AbilityByName.TryGetValue(ability, out r.Ability))
            {
                throw new ArgumentException($"the game has no ability \"{ability}\"");
            }
            ref Targets t = ref r.Target;
            switch (Rules.Abilities[r.Ability].Target.Kind)
            {
                case TargetKind.Entity:
                case TargetKind.Entities:
                    if (aim.Entity != 0) t = Targets.At(aim.Entity);
                    int more = aim.Entities?.Count ?? 0;
                    if (t.Count + more > Tables.MaxTargets) throw new ArgumentException($"a request can name at most {Tables.MaxTargets} entities");
                    for (int i = 0; i < more; i++) t.Entities[t.Count++] = aim.Entities![i];
                    break;
                case TargetKind.Point:
                    t.Vec = aim.Point;
                    break;
                case TargetKind.Direction:
                    t.Vec = aim.Direction;
                    break;
            }
            if (!t.Vec.Valid()) throw OutOfBounds();
            for (int i = 0; aim.Inputs != null && i < aim.Inputs.Count; i++)
            {
                string name = aim.Inputs[i].Key;
                int index = Array.IndexOf(Rules.CallerValues, name);
                if (index < 0) throw new ArgumentException($"no formula or input of the game uses the caller value \"{name}\"");
                if (!r.Values.Put(index, aim.Inputs[i].Value)) throw new ArgumentException(TooManyValues);
            }
            Values withInputs = r.Values;
            foreach (InputDef input in Rules.Abilities[r.Ability].Inputs)
            {
                if (!withInputs.Put(input.Index, Value.Zero)) throw new ArgumentException($"{TooManyValues}, and the inputs of {ability} count");
            }
            return r;
        }
    }
}
