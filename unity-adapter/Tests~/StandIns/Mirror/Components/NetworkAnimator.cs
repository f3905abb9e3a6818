#nullable disable
using System;
using UnityEngine;

namespace Mirror
{
    // As from v96.6.0. Before that, clientAuthority is not obsolete, and decides the direction.
    public partial class NetworkAnimator : NetworkBehaviour
    {
        [Obsolete("Use syncDirection.")]
        public bool clientAuthority;
        public Animator animator;
    }
}
