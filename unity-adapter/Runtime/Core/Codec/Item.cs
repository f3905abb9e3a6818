#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>A tick's changes are a list of items. Each starts with its argument times 16 plus its kind.</summary>
    internal enum ItemKind
    {
        /// <summary>The last item: the rest of the message is entity ids, each with a patch.</summary>
        Patches,
        Activated,
        Applied,
        Verdict,
        Ended,
        Executed,
        Immune,
        Signal,
        Died,
        Respawned,
        /// <summary>An object follows.</summary>
        ObjectAdded,
        ObjectHit,
        ObjectRemoved,
        EntityRemoved,
        /// <summary>The loaded scenes follow.</summary>
        Scenes,
    }

    /// <summary>An event, or a change to which entities, objects and scenes there are.</summary>
    internal struct Item
    {
        public ItemKind Kind;
        public Event Event;

        /// <summary>The event is applied to its entity's state; see <see cref="Codec.Imply"/>.</summary>
        public bool Implied;
    }

    /// <summary>What both ends of a connection remember, so as not to repeat it.</summary>
    internal sealed class ItemStream
    {
        public readonly Dictionary<uint, ulong> LastSeq = new Dictionary<uint, ulong>();

        // Of the previous item in the message.
        public Activation Activation;
        public uint Target;

        /// <summary>Begins a message.</summary>
        public void Restart()
        {
            Activation = default;
            Target = 0;
        }
    }
}
