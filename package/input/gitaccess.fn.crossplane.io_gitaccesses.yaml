---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.1
  name: gitaccesses.gitaccess.fn.crossplane.io
spec:
  group: gitaccess.fn.crossplane.io
  names:
    categories:
    - crossplane
    kind: GitAccess
    listKind: GitAccessList
    plural: gitaccesses
    singular: gitaccess
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          GitAccess gives Terraform Workspaces and Argo CD access to private
          repositories. It is the input of a Composition step, and is never applied
          to a cluster.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          argocd:
            description: |-
              Serves the Applications and ApplicationSets of earlier steps, and the
              repositories listed here.
            properties:
              allProjects:
                description: Lets a tenant's Secret serve every project.
                type: boolean
              applications:
                description: |-
                  Which Applications and ApplicationSets of earlier steps to serve.
                  Defaults to all.
                properties:
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that the resource must have.
                    type: object
                  names:
                    description: Composition resource names.
                    items:
                      type: string
                    type: array
                type: object
              bootstrap:
                description: An app-of-apps Application, with its repository Secret.
                properties:
                  destination:
                    description: Defaults to Argo CD's own cluster and namespace.
                    properties:
                      name:
                        description: The name of a cluster, in place of `server`.
                        type: string
                      namespace:
                        description: The namespace.
                        type: string
                      server:
                        description: The URL of a cluster.
                        type: string
                    type: object
                  name:
                    description: The Application's name. Defaults to one that is unique
                      to the XR.
                    type: string
                  path:
                    description: The directory. Defaults to the repository's root.
                    type: string
                  project:
                    description: |-
                      The Application's project. Defaults to `argocd.project`, or else to
                      `default`.
                    type: string
                  public:
                    description: Says that the repository needs no credential.
                    type: boolean
                  syncPolicy:
                    description: |-
                      Argo CD's sync policy. Defaults to automated sync without pruning; `{}`
                      is manual sync.
                    properties:
                      automated:
                        description: Syncs on every change.
                        properties:
                          allowEmpty:
                            description: Allows a sync that leaves no resources.
                            type: boolean
                          prune:
                            description: Deletes resources that left git.
                            type: boolean
                          selfHeal:
                            description: Reverts changes made in the cluster.
                            type: boolean
                        type: object
                      retry:
                        description: Retries a failed sync.
                        properties:
                          backoff:
                            description: The wait between retries.
                            properties:
                              duration:
                                description: The first wait, such as `5s`.
                                type: string
                              factor:
                                description: What each wait is multiplied by.
                                format: int64
                                type: integer
                              maxDuration:
                                description: The longest wait.
                                type: string
                            type: object
                          limit:
                            description: The number of retries; negative for no limit.
                            format: int64
                            type: integer
                        type: object
                      syncOptions:
                        description: Options such as `CreateNamespace=true`.
                        items:
                          type: string
                        type: array
                    type: object
                  targetRevision:
                    description: The branch, tag or commit. Defaults to `HEAD`.
                    type: string
                  unless:
                    description: Leaves this out if the value is neither empty nor
                      `false`.
                    x-kubernetes-preserve-unknown-fields: true
                  url:
                    description: The git repository.
                    type: string
                  when:
                    description: Leaves this out if the value is empty or `false`.
                    x-kubernetes-preserve-unknown-fields: true
                required:
                - url
                type: object
              credentialTemplates:
                description: |-
                  URL prefixes whose credential serves every repository below them, in
                  every project.
                items:
                  description: A Connection has the settings that repositories and
                    templates share.
                  properties:
                    credential:
                      description: |-
                        Chooses, by name, among the credentials whose scopes cover the URL.
                        Defaults to the one with the longest scope.
                      type: string
                    enableOCI:
                      description: |-
                        Marks a Helm repository as an OCI registry. A URL with `oci://` or no
                        scheme implies it.
                      type: boolean
                    forEach:
                      description: |-
                        The path of a list, such as `xr.spec.repositories`. The entry is
                        repeated for each item, which it refers to as `$(item)`.
                      type: string
                    forceHttpBasicAuth:
                      description: Sends basic authentication without negotiating.
                        Git over HTTP(S) only.
                      type: boolean
                    insecureOCIForceHttp:
                      description: Uses plain HTTP. OCI registries only, of type `oci`
                        or `helm`.
                      type: boolean
                    noProxy:
                      description: Hosts to reach without the proxy, separated by
                        commas.
                      type: string
                    optional:
                      description: Takes an absent `forEach` list to be empty.
                      type: boolean
                    proxy:
                      description: The URL of a proxy.
                      type: string
                    type:
                      description: |-
                        `git`, `helm` or `oci`. Defaults to `oci` for an `oci://` URL, and
                        otherwise to `git`.
                      type: string
                    unless:
                      description: Leaves this out if the value is neither empty nor
                        `false`.
                      x-kubernetes-preserve-unknown-fields: true
                    url:
                      description: The repository, or a template's prefix.
                      type: string
                    when:
                      description: Leaves this out if the value is empty or `false`.
                      x-kubernetes-preserve-unknown-fields: true
                    write:
                      description: |-
                        Makes this the Secret for the source hydrator's pushes, which serves no
                        reads. Git only.
                      type: boolean
                  required:
                  - url
                  type: object
                type: array
              ignoreKeys:
                description: Keys of a ConfigMap or Secret that Argo CD neither compares
                  nor syncs.
                items:
                  description: IgnoreKeys names keys that change in the cluster.
                  properties:
                    applications:
                      description: |-
                        Which of the served Applications get the rule. A name is a composition
                        resource name, an Application's name, or `bootstrap`. Defaults to all.
                      properties:
                        matchLabels:
                          additionalProperties:
                            type: string
                          description: Labels that the resource must have.
                          type: object
                        names:
                          description: Composition resource names.
                          items:
                            type: string
                          type: array
                      type: object
                    kind:
                      description: The kind of the resource that has the keys.
                      enum:
                      - ConfigMap
                      - Secret
                      type: string
                    name:
                      description: Its name.
                      type: string
                    namespace:
                      description: Its namespace. Defaults to any.
                      type: string
                    prefix:
                      description: What the keys start with, as plain text.
                      type: string
                  required:
                  - kind
                  - name
                  - prefix
                  type: object
                type: array
              namespace:
                description: Argo CD's namespace. Defaults to `argocd`.
                type: string
              project:
                description: |-
                  The project that repository Secrets serve. With none, they serve every
                  project.
                type: string
              repositories:
                description: Repositories to register.
                items:
                  description: A Repository is registered with Argo CD.
                  properties:
                    credential:
                      description: |-
                        Chooses, by name, among the credentials whose scopes cover the URL.
                        Defaults to the one with the longest scope.
                      type: string
                    depth:
                      description: The depth of a shallow fetch. Git only; Argo CD
                        3.3 or later.
                      format: int64
                      minimum: 0
                      type: integer
                    enableLfs:
                      description: Fetches Git LFS objects. Git only.
                      type: boolean
                    enableOCI:
                      description: |-
                        Marks a Helm repository as an OCI registry. A URL with `oci://` or no
                        scheme implies it.
                      type: boolean
                    forEach:
                      description: |-
                        The path of a list, such as `xr.spec.repositories`. The entry is
                        repeated for each item, which it refers to as `$(item)`.
                      type: string
                    forceHttpBasicAuth:
                      description: Sends basic authentication without negotiating.
                        Git over HTTP(S) only.
                      type: boolean
                    insecure:
                      description: Skips the check of the TLS certificate or SSH host
                        key.
                      type: boolean
                    insecureIgnoreHostKey:
                      description: Argo CD's older spelling of `insecure`. Git over
                        SSH only.
                      type: boolean
                    insecureOCIForceHttp:
                      description: Uses plain HTTP. OCI registries only, of type `oci`
                        or `helm`.
                      type: boolean
                    name:
                      description: The name that Argo CD shows. A Helm repository
                        gets one by default.
                      type: string
                    noProxy:
                      description: Hosts to reach without the proxy, separated by
                        commas.
                      type: string
                    optional:
                      description: Takes an absent `forEach` list to be empty.
                      type: boolean
                    project:
                      description: Replaces `argocd.project`.
                      type: string
                    proxy:
                      description: The URL of a proxy.
                      type: string
                    public:
                      description: Registers the repository with no credential.
                      type: boolean
                    type:
                      description: |-
                        `git`, `helm` or `oci`. Defaults to `oci` for an `oci://` URL, and
                        otherwise to `git`.
                      type: string
                    unless:
                      description: Leaves this out if the value is neither empty nor
                        `false`.
                      x-kubernetes-preserve-unknown-fields: true
                    url:
                      description: The repository, or a template's prefix.
                      type: string
                    webhookManifestCacheWarmDisabled:
                      description: Stops webhooks from warming the manifest cache.
                        Argo CD 3.5 or later.
                      type: boolean
                    when:
                      description: Leaves this out if the value is empty or `false`.
                      x-kubernetes-preserve-unknown-fields: true
                    write:
                      description: |-
                        Makes this the Secret for the source hydrator's pushes, which serves no
                        reads. Git only.
                      type: boolean
                  required:
                  - url
                  type: object
                type: array
              unless:
                description: Leaves this out if the value is neither empty nor `false`.
                x-kubernetes-preserve-unknown-fields: true
              via:
                description: How to reach Argo CD. Defaults to composing its resources
                  directly.
                properties:
                  providerKubernetes:
                    description: Wraps each resource in a provider-kubernetes Object.
                    properties:
                      exposeCredentials:
                        description: |-
                          Lets a credential that is no `externalSecret` be written into an
                          Object, where whoever can read Objects can read it.
                        type: boolean
                      managementPolicies:
                        description: |-
                          The Objects' management policies. With no `providerConfigRef`, a Secret
                          is by default orphaned if its Application is.
                        items:
                          enum:
                          - Observe
                          - Create
                          - Update
                          - Delete
                          - LateInitialize
                          - '*'
                          type: string
                        type: array
                      providerConfigRef:
                        description: |-
                          The config for Argo CD's cluster. With none, each Secret goes where its
                          Application's Object goes.
                        properties:
                          kind:
                            description: |-
                              Defaults to `ClusterProviderConfig` for a namespaced XR. A
                              cluster-scoped XR composes `kubernetes.crossplane.io` Objects without a
                              kind, and `kubernetes.m.crossplane.io` ones in `secretNamespace` with one.
                            enum:
                            - ProviderConfig
                            - ClusterProviderConfig
                            type: string
                          name:
                            description: The config's name.
                            type: string
                        required:
                        - name
                        type: object
                    type: object
                required:
                - providerKubernetes
                type: object
              when:
                description: Leaves this out if the value is empty or `false`.
                x-kubernetes-preserve-unknown-fields: true
            type: object
          composed:
            description: Metadata for everything that this step composes.
            properties:
              annotations:
                additionalProperties:
                  type: string
                description: Annotations to add.
                type: object
              labels:
                additionalProperties:
                  type: string
                description: Labels to add.
                type: object
            type: object
          credentials:
            description: The credentials, each bound to the URLs that it may be sent
              to.
            items:
              description: A Credential is a login and the URLs that it may be sent
                to.
              properties:
                consumers:
                  description: Who may use the credential. Defaults to both.
                  items:
                    enum:
                    - argocd
                    - terraform
                    type: string
                  type: array
                forEach:
                  description: |-
                    The path of a list, such as `xr.spec.repositories`. The entry is
                    repeated for each item, which it refers to as `$(item)`.
                  type: string
                from:
                  description: |-
                    Where the credential is kept. Defaults to the step credential with the
                    same name.
                  properties:
                    connectionDetails:
                      description: The connection details of a sibling resource.
                      properties:
                        resource:
                          description: The sibling's composition resource name.
                          type: string
                      required:
                      - resource
                      type: object
                    externalSecret:
                      description: A key in an External Secrets store, or one of its
                        generators.
                      properties:
                        generatorRef:
                          description: A generator of short-lived tokens, in place
                            of `storeRef` and `key`.
                          properties:
                            apiVersion:
                              description: Defaults to that of External Secrets' own
                                generators.
                              type: string
                            kind:
                              description: Such as `ClusterGenerator` or `ECRAuthorizationToken`.
                              type: string
                            name:
                              description: The generator's name.
                              type: string
                          required:
                          - kind
                          - name
                          type: object
                        key:
                          description: The key in the store, such as `prod/eks/argocd-token`.
                          type: string
                        plain:
                          description: Says that the key holds a bare token or SSH
                            key, and no JSON object.
                          type: boolean
                        refreshInterval:
                          description: |-
                            How often the store is read, or a token generated. Defaults to `5m`;
                            an htpasswd password is by default generated only once.
                          type: string
                        storeRef:
                          description: The store.
                          properties:
                            kind:
                              description: Defaults to `SecretStore`.
                              enum:
                              - SecretStore
                              - ClusterSecretStore
                              type: string
                            name:
                              description: The store's name.
                              type: string
                          required:
                          - name
                          type: object
                      type: object
                    secret:
                      description: A Secret in the cluster.
                      properties:
                        name:
                          description: The Secret's name.
                          type: string
                        namespace:
                          description: Defaults to the tenant's own namespace.
                          type: string
                      required:
                      - name
                      type: object
                    stepCredential:
                      description: The name of one of the step's `credentials`.
                      type: string
                  type: object
                keys:
                  additionalProperties:
                    type: string
                  description: |-
                    Says which key holds which part, such as `{password: attribute.token}`,
                    where the keys have unusual names. A name that no key has is read as a
                    path into a key's JSON.
                  type: object
                mintInterval:
                  description: |-
                    How often `mintToken` mints. A token lasts an hour, so this is at most
                    `30m`. Defaults to `10m`.
                  type: string
                mintToken:
                  description: |-
                    Lets a GitHub App serve Terraform, with tokens that External Secrets
                    mints. Argo CD still gets the App itself.
                  type: boolean
                name:
                  description: Names the credential in messages and in `nestedCredentials`.
                  type: string
                optional:
                  description: Takes an absent `forEach` list to be empty.
                  type: boolean
                registry:
                  description: |-
                    Marks a token for a Terraform module registry. It goes into
                    `.terraformrc` or `.tofurc`, and serves no git repository.
                  type: boolean
                scopes:
                  description: |-
                    The URLs that the credential serves, with everything below them.
                    Defaults to the scopes that its Secret states.
                  items:
                    type: string
                  type: array
                shareWithXRNamespace:
                  description: |-
                    Lets the credential be written into the tenant's namespace, where the
                    tenant can read it.
                  type: boolean
                sshToHTTPS:
                  description: |-
                    Says where Terraform finds SSH sources over HTTPS, on a host whose two
                    addresses differ in more than the scheme.
                  items:
                    description: SSHToHTTPS maps the repositories below one address
                      to those below another.
                    properties:
                      from:
                        description: An SSH address, such as `git@git.example.com:ops/`.
                        type: string
                      to:
                        description: An `https://` address in one of the credential's
                          scopes.
                        type: string
                    required:
                    - from
                    - to
                    type: object
                  type: array
                unless:
                  description: Leaves this out if the value is neither empty nor `false`.
                  x-kubernetes-preserve-unknown-fields: true
                username:
                  description: Replaces the Secret's username, or the forge's default
                    for a token.
                  type: string
                when:
                  description: Leaves this out if the value is empty or `false`.
                  x-kubernetes-preserve-unknown-fields: true
              required:
              - name
              type: object
            type: array
          htpasswd:
            description: Secrets that hold an htpasswd file.
            items:
              description: Htpasswd is a Secret that holds an htpasswd file.
              properties:
                cost:
                  description: |-
                    The bcrypt cost of new hashes. The web server pays it on each request.
                    Defaults to 10.
                  format: int64
                  maximum: 12
                  minimum: 4
                  type: integer
                secret:
                  description: The Secret to compose.
                  properties:
                    key:
                      description: Defaults to `auth`.
                      type: string
                    name:
                      description: The Secret's name.
                      type: string
                    namespace:
                      description: Defaults to the tenant's own namespace.
                      type: string
                    type:
                      description: The Secret's type, such as `nginx.org/htpasswd`.
                        Defaults to `Opaque`.
                      type: string
                  required:
                  - name
                  type: object
                users:
                  description: Where the users come from.
                  items:
                    description: HtpasswdUsers is a source of one user, or of many.
                    properties:
                      everyKey:
                        description: Makes each key a user, and each value that user's
                          password.
                        type: boolean
                      forEach:
                        description: |-
                          The path of a list, such as `xr.spec.repositories`. The entry is
                          repeated for each item, which it refers to as `$(item)`.
                        type: string
                      from:
                        description: Where the username and password are kept.
                        properties:
                          connectionDetails:
                            description: The connection details of a sibling resource.
                            properties:
                              resource:
                                description: The sibling's composition resource name.
                                type: string
                            required:
                            - resource
                            type: object
                          externalSecret:
                            description: A key in an External Secrets store, or one
                              of its generators.
                            properties:
                              generatorRef:
                                description: A generator of short-lived tokens, in
                                  place of `storeRef` and `key`.
                                properties:
                                  apiVersion:
                                    description: Defaults to that of External Secrets'
                                      own generators.
                                    type: string
                                  kind:
                                    description: Such as `ClusterGenerator` or `ECRAuthorizationToken`.
                                    type: string
                                  name:
                                    description: The generator's name.
                                    type: string
                                required:
                                - kind
                                - name
                                type: object
                              key:
                                description: The key in the store, such as `prod/eks/argocd-token`.
                                type: string
                              plain:
                                description: Says that the key holds a bare token
                                  or SSH key, and no JSON object.
                                type: boolean
                              refreshInterval:
                                description: |-
                                  How often the store is read, or a token generated. Defaults to `5m`;
                                  an htpasswd password is by default generated only once.
                                type: string
                              storeRef:
                                description: The store.
                                properties:
                                  kind:
                                    description: Defaults to `SecretStore`.
                                    enum:
                                    - SecretStore
                                    - ClusterSecretStore
                                    type: string
                                  name:
                                    description: The store's name.
                                    type: string
                                required:
                                - name
                                type: object
                            type: object
                          secret:
                            description: A Secret in the cluster.
                            properties:
                              name:
                                description: The Secret's name.
                                type: string
                              namespace:
                                description: Defaults to the tenant's own namespace.
                                type: string
                            required:
                            - name
                            type: object
                          stepCredential:
                            description: The name of one of the step's `credentials`.
                            type: string
                        type: object
                      keys:
                        additionalProperties:
                          type: string
                        description: Says which keys hold `username` and `password`.
                        type: object
                      optional:
                        description: Takes an absent `forEach` list to be empty.
                        type: boolean
                      shareWithXRNamespace:
                        description: Lets the hashes be written into the tenant's
                          namespace.
                        type: boolean
                      unless:
                        description: Leaves this out if the value is neither empty
                          nor `false`.
                        x-kubernetes-preserve-unknown-fields: true
                      username:
                        description: Replaces the source's username.
                        type: string
                      when:
                        description: Leaves this out if the value is empty or `false`.
                        x-kubernetes-preserve-unknown-fields: true
                    required:
                    - from
                    type: object
                  type: array
              required:
              - secret
              - users
              type: object
            type: array
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          secretNamespace:
            description: |-
              Where a cluster-scoped XR's helper Secrets go, and where Terraform
              state is kept by default. Defaults to `crossplane-system`.
            type: string
          terraform:
            description: Serves the Terraform and OpenTofu Workspaces of earlier steps.
            properties:
              allowBackendChange:
                description: |-
                  Lets a live Workspace move to another state backend. Set it only while
                  you migrate state.
                type: boolean
              nestedCredentials:
                description: |-
                  Credentials, by name, that every Workspace gets for the modules that
                  its root module pulls in.
                items:
                  type: string
                type: array
              providerConfig:
                description: |-
                  The ProviderConfig to compose. Defaults to a copy of each Workspace's
                  own.
                properties:
                  backend:
                    description: |-
                      The state backend. Defaults to Kubernetes, unless `configuration` has a
                      backend or `backendFile` is set.
                    properties:
                      namespace:
                        description: The namespace of the state Secrets. Defaults
                          to `secretNamespace`.
                        type: string
                      suffix:
                        description: The backend's `secret_suffix`. Defaults to one
                          that is unique to the XR.
                        type: string
                      type:
                        description: |-
                          `None` is for modules that bring their own backend. Defaults to
                          `Kubernetes`.
                        enum:
                        - Kubernetes
                        - None
                        type: string
                    type: object
                  backendFile:
                    description: The content of a `-backend-config` file.
                    type: string
                  configuration:
                    description: HCL, such as provider blocks.
                    type: string
                  credentials:
                    description: Further files to mount, in the provider's own form.
                    items:
                      description: A ProviderCredential is a file that the provider
                        writes beside the module.
                      properties:
                        env:
                          description: For the source `Environment`.
                          properties:
                            name:
                              description: The variable's name.
                              type: string
                          required:
                          - name
                          type: object
                        filename:
                          description: The file's name.
                          type: string
                        fs:
                          description: For the source `Filesystem`.
                          properties:
                            path:
                              description: The file's path.
                              type: string
                          required:
                          - path
                          type: object
                        secretRef:
                          description: For the source `Secret`.
                          properties:
                            key:
                              description: The key.
                              type: string
                            name:
                              description: The Secret's name.
                              type: string
                            namespace:
                              description: |-
                                Defaults to a namespaced Workspace's namespace, or else to
                                `secretNamespace`.
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        source:
                          description: Where the provider reads the content.
                          enum:
                          - None
                          - Secret
                          - Environment
                          - Filesystem
                          type: string
                      required:
                      - filename
                      - source
                      type: object
                    type: array
                  pluginCache:
                    description: The provider's plugin cache, which it enables by
                      default.
                    type: boolean
                type: object
              requireRef:
                description: Refuses a git source that names no ref.
                type: boolean
              rewriteNestedSSH:
                description: |-
                  Sends nested SSH sources in a token's scope over HTTPS, through the
                  Workspace's `env`. Defaults to true.
                type: boolean
              sharedConfigs:
                description: |-
                  Copies of cluster-scoped configs, with credentials added, for the
                  Workspaces of other XRs. The XR has to be cluster-scoped.
                items:
                  description: |-
                    A SharedConfig serves the Workspaces that refer to its original, and that
                    their own step has no credential for.
                  properties:
                    allowedNamespaces:
                      description: |-
                        The namespaces whose XRs may use the copy. Only `*` admits an XR that
                        has neither a namespace nor a claim. An item may list several, with commas.
                      items:
                        type: string
                      type: array
                    copyOf:
                      description: The original.
                      properties:
                        apiVersion:
                          description: Such as `tf.m.upbound.io/v1beta1`.
                          type: string
                        kind:
                          description: Defaults to the group's cluster-scoped kind.
                          type: string
                        name:
                          description: The config's name.
                          type: string
                      required:
                      - apiVersion
                      - name
                      type: object
                    credentials:
                      description: The credentials to add, by name. Each host takes
                        one.
                      items:
                        type: string
                      type: array
                    forEach:
                      description: |-
                        The path of a list, such as `xr.spec.repositories`. The entry is
                        repeated for each item, which it refers to as `$(item)`.
                      type: string
                    name:
                      description: The copy's name. Defaults to one that is unique
                        to the XR.
                      type: string
                    optional:
                      description: Takes an absent `forEach` list to be empty.
                      type: boolean
                    unless:
                      description: Leaves this out if the value is neither empty nor
                        `false`.
                      x-kubernetes-preserve-unknown-fields: true
                    when:
                      description: Leaves this out if the value is empty or `false`.
                      x-kubernetes-preserve-unknown-fields: true
                  required:
                  - allowedNamespaces
                  - copyOf
                  - credentials
                  type: object
                type: array
              unless:
                description: Leaves this out if the value is neither empty nor `false`.
                x-kubernetes-preserve-unknown-fields: true
              usages:
                description: |-
                  Composes the Usages that keep a Workspace's config and credentials until it
                  is destroyed. Defaults to true.
                type: boolean
              when:
                description: Leaves this out if the value is empty or `false`.
                x-kubernetes-preserve-unknown-fields: true
              workspaces:
                description: Which Workspaces to serve. Defaults to all.
                properties:
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: Labels that the resource must have.
                    type: object
                  names:
                    description: Composition resource names.
                    items:
                      type: string
                    type: array
                type: object
            type: object
          trustXR:
            description: |-
              Makes whoever writes the XR as trusted as the Composition's author. A
              Secret's own annotations still bind.
            type: boolean
          trustedPaths:
            description: |-
              Paths such as `xr.spec.cluster` whose values, with all below them, are
              as trusted as the Composition's author. A Secret's own annotations
              still bind.
            items:
              type: string
            type: array
        type: object
    served: true
    storage: true
