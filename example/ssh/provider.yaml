# The pod that an SSH-only host needs. The stock image has no ssh and no passwd entry for
# uid 2000, so build one that has both:
#
#   FROM xpkg.upbound.io/upbound/provider-terraform:v1.1.1
#   USER root
#   RUN apk add --no-cache openssh-client && adduser -D -H -u 2000 -h / provider
#   USER 2000
#
# The image alone serves nested modules. A Remote Workspace's root module is downloaded before
# its env applies, so it also needs the key below, which every Workspace of the pod can then use.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: terraform-ssh
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          securityContext: {runAsNonRoot: true, runAsUser: 2000, runAsGroup: 2000, fsGroup: 2000}
          containers:
          - name: package-runtime
            image: registry.example.org/provider-terraform-ssh:v1.1.1
            env:
            - name: GIT_SSH_COMMAND
              value: ssh -i /ssh/identity -o UserKnownHostsFile=/ssh/known_hosts -o StrictHostKeyChecking=yes
            volumeMounts:
            - {name: ssh, mountPath: /ssh, readOnly: true}
          volumes:
          - name: ssh
            # ssh reads this key as it is stored, with no repair.
            secret: {secretName: root-module-key, defaultMode: 288}
