#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror
{
    /// <summary>Runs an entity's <see cref="GameplayAbilityBehaviour"/>s. They are looked up on each event, so a game may add them at any time.</summary>
    internal sealed class AbilityScripts
    {
        readonly List<GameplayAbilityBehaviour> found = new List<GameplayAbilityBehaviour>();
        readonly List<(Guid Guid, GameplayAbilityBehaviour Script)> started = new List<(Guid, GameplayAbilityBehaviour)>();

        public void Start(AbilitySystemComponentMirror owner, in AbilitySystemEvent e)
        {
            owner.GetComponentsInChildren(false, found);
            for (int i = 0; i < found.Count; i++)
            {
                if (!Serves(found[i], e)) continue;
                started.Add((e.Guid, found[i]));
                found[i].Tell(e);
                if (found[i].LetPass) started.Remove((e.Guid, found[i]));
            }
        }

        public void Refuse(AbilitySystemComponentMirror owner, in AbilitySystemEvent e)
        {
            owner.GetComponentsInChildren(false, found);
            for (int i = 0; i < found.Count; i++)
                if (Serves(found[i], e)) found[i].Tell(e);
        }

        /// <summary>Tells those that heard of the start, also if they have been disabled since.</summary>
        public void End(in AbilitySystemEvent e)
        {
            for (int i = 0; i < started.Count; i++)
            {
                (Guid guid, GameplayAbilityBehaviour script) = started[i];
                if (guid != e.Guid) continue;
                started.RemoveAt(i--);
                if (script != null) script.Tell(e);
            }
        }

        static bool Serves(GameplayAbilityBehaviour script, in AbilitySystemEvent e) => script != null && script.enabled && script.Ability == e.Name;
    }
}
