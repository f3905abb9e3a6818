#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private readonly List<Entity> mortal = new List<Entity>(); // their life changed in this operation

        /// <summary>Reports whether e has no life left. A client waits for the server to say that it died.</summary>
        private bool Doomed(Entity e) => Rules.Life != Tables.None && Has(e, Rules.Life) && e.Attrs[Rules.Life].Current <= Value.Zero;

        /// <summary>Doubts what would follow from the deaths that an operation leads to.</summary>
        private void Reap()
        {
            foreach (Entity e in mortal)
            {
                if (!e.Dead && Doomed(e)) DoubterOf(Entity(instigator), Grade.Firm).Death(e);
            }
            mortal.Clear();
        }

        /// <summary>Reports whether an effect stays when e dies: those that say so, those of its unit, and those tied to its abilities.</summary>
        private bool Outlasts(Entity e, in Effect fx) =>
            Rules.Effects[fx.Def].KeepOnDeath || (fx.Key.Entity == e.ID && (fx.Tied || fx.Key.Seq == Activation.InnateSeq));
    }
}
