#nullable enable
using System.Collections.Generic;

namespace GasMirror
{
    /// <summary>
    /// What an activation aims at. An ability uses the part that its <see cref="TargetKind"/> names and ignores the rest,
    /// so one target can serve every ability. Its lists are read during the call and not kept.
    /// </summary>
    internal struct Target
    {
        /// <summary>The netId of an entity, or 0 for none.</summary>
        public uint Entity { get; set; }

        /// <summary>Entities in addition to <see cref="Entity"/>. A request can name 8 in all.</summary>
        public IReadOnlyList<uint>? Entities { get; set; }

        /// <summary>A point in the world.</summary>
        public Vec Point { get; set; }

        /// <summary>A direction, of any length.</summary>
        public Vec Direction { get; set; }

        /// <summary>Caller values by name. Only those that the ability declares as inputs count.</summary>
        public IReadOnlyList<KeyValuePair<string, Value>>? Inputs { get; set; }
    }
}
